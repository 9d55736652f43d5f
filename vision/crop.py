"""What the two networks are shown. Training and play share this file, so they cannot drift.

Nothing here multiplies large matrices: NumPy would share that out among threads, which costs far
more than it saves, and whether it does so is settled by whoever imports it first.
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.arrays import Floats, Image, Pose

Array = NDArray[Any]

# The crop is sharp over the index and coarser over the card's face. The large pips survive blur
# that the small suit does not, and a real index sits at the corner of a card.
# Each knot is a place in index space, and the crop's column or row there.
_COLUMNS = ((-1.8, 0), (-0.65, 4), (0.65, 21), (2.4, 35), (4.8, 48))
_ROWS = ((-1.2, 0), (-0.65, 3), (1.7, 33), (5.4, 56))
WIDTH, HEIGHT = _COLUMNS[-1][1], _ROWS[-1][1]
INDEX = (slice(3, 33), slice(4, 21))
RANK = (slice(5, 18), slice(7, 18))
_SHARP_ENOUGH = 12  # pixels in a rank; a crop is cut from the smallest halving that has this many


def _samples(knots: tuple[tuple[float, int], ...]) -> Array:
    """Two places in index space for each of the crop's uneven cells."""
    units, cells = np.array(knots).T
    return np.interp(np.arange(0.25, cells[-1], 0.5), cells, units)


_GRID = np.dstack(np.meshgrid(_samples(_COLUMNS), _samples(_ROWS))).astype(np.float32)


class Pyramid:
    """A frame and its halvings, each made when first asked for."""

    def __init__(self, frame: Image) -> None:
        self._levels = [frame]
        self.height, self.width = frame.shape[:2]

    def __getitem__(self, level: int) -> Image:
        while len(self._levels) <= level:
            last = self._levels[-1]
            height, width = (max(side // 2, 1) for side in last.shape[:2])
            even = last[: height * 2, : width * 2]
            self._levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        return self._levels[level]


def size_of(pose: Pose) -> float:
    """The rank's height in pixels, averaged over any foreshortening."""
    (a, b, *_), (c, d, *_) = pose.tolist()
    return float(abs(a * d - b * c) ** 0.5)


def square(pose: Pose) -> Array:
    """A pose as a 3x3 matrix, for chaining."""
    return np.vstack([pose, (0, 0, 1)])


def cut(pyramid: Pyramid, pose: Pose, dark: bool = False) -> Image:
    """The upright crop of one corner. A dark card's is its grey negative, like any card in grey."""
    level = max(int(size_of(pose) / _SHARP_ENOUGH).bit_length() - 1, 0)
    to_pixels = pose / 2**level
    to_pixels[:, 2] += 0.5 / 2**level - 0.5
    across, down = cv2.split(cv2.transform(_GRID, to_pixels))
    patch = cv2.remap(pyramid[level], across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    crop = cv2.resize(patch, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
    if dark:
        return cv2.cvtColor(cv2.bitwise_not(cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY)), cv2.COLOR_GRAY2BGR)
    return crop


def level_crop(crop: Image) -> Floats:
    """Take exposure, tint and glare out of a crop, judging by the index alone. Channels come first."""
    mean, spread = cv2.meanStdDev(crop[INDEX])
    planes: Floats = crop.transpose(2, 0, 1).astype(np.float32, order="C")
    planes -= mean.astype(np.float32)[..., None]
    planes *= 1 / (float(spread.sum()) / 3 + 1)
    return planes.clip(-4, 4, out=planes)


def level_scene(scene: Image) -> Floats:
    """Even out light and contrast locally, so a dim card looks like a bright one. Channels come first."""
    size = scene.shape[1::-1]
    small = (size[0] // 8, size[1] // 8)

    def around(plane: Array) -> Array:
        return cv2.GaussianBlur(cv2.resize(plane, small, interpolation=cv2.INTER_AREA), (9, 9), 2)

    planes: Floats = np.array(cv2.split(scene), np.float32)
    for plane in planes:
        plane -= cv2.resize(around(plane), size)
    spread = around(np.abs(planes).sum(0)) / 3
    planes *= cv2.resize(1 / (spread + 1.5), size)
    return planes
