"""What the two networks are shown. Training and play share this file, so they cannot drift.

A *pose* is a 2x3 matrix from index space to pixels. Index space has its origin at the centre of
the rank, x to the right, y down the card, and the rank's height as its unit.
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

STRIDE = 8  # pixels per cell of the locator's output
_DENSITY = 13  # samples per rank height where the crop is sharpest
# The crop is sharp over the index and coarser over the card's face. The large pips survive blur
# that the small suit does not, and a real index sits at the corner of a card.
_COLUMNS = ((-1.8, 0), (-0.65, 4), (0.65, 21), (2.4, 35), (4.8, 48))
_ROWS = ((-1.2, 0), (-0.65, 3), (1.7, 33), (5.4, 56))
WIDTH, HEIGHT = _COLUMNS[-1][1], _ROWS[-1][1]
INDEX = (slice(3, 33), slice(4, 21))


def _squeeze(knots: tuple[tuple[float, int], ...]) -> Array:
    """A matrix that averages evenly spaced samples into the crop's uneven cells."""
    units, cells = np.array(knots).T
    edges = (np.interp(np.arange(cells[-1] + 1), cells, units) - units[0]) * _DENSITY
    starts = np.arange(round(edges[-1]))
    overlap = np.minimum(edges[1:, None], starts + 1) - np.maximum(edges[:-1, None], starts)
    overlap = overlap.clip(0)
    return (overlap / overlap.sum(1, keepdims=True)).astype(np.float32)


_DOWN = _squeeze(_ROWS)
_ACROSS = np.kron(_squeeze(_COLUMNS).T, np.eye(3, dtype=np.float32))
_PATCH = (len(_ACROSS) // 3, _DOWN.shape[1])
_PATCH_TO_INDEX = np.array(
    [
        [1 / _DENSITY, 0, _COLUMNS[0][0] + 0.5 / _DENSITY],
        [0, 1 / _DENSITY, _ROWS[0][0] + 0.5 / _DENSITY],
        [0, 0, 1],
    ]
)


class Pyramid:
    """A frame and its halvings, each made when first asked for."""

    def __init__(self, frame: Array) -> None:
        self._levels = [frame]
        self.height, self.width = frame.shape[:2]

    def __getitem__(self, level: int) -> Array:
        while len(self._levels) <= level:
            last = self._levels[-1]
            height, width = (max(side // 2, 1) for side in last.shape[:2])
            even = last[: height * 2, : width * 2]
            self._levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        return self._levels[level]


def size_of(pose: Array) -> float:
    """The rank's height in pixels, averaged over any foreshortening."""
    return float(abs(pose[0, 0] * pose[1, 1] - pose[0, 1] * pose[1, 0]) ** 0.5)


def square(pose: Array) -> Array:
    """A pose as a 3x3 matrix, for chaining."""
    return np.vstack([pose, (0, 0, 1)])


def cut(pyramid: Pyramid, pose: Array) -> Array:
    """The upright crop of one corner, as bytes."""
    level = int(np.log2(max(size_of(pose) / 11, 1)))
    to_pixels = pose @ _PATCH_TO_INDEX
    to_pixels[:, 2] += 0.5
    to_pixels /= 2**level
    to_pixels[:, 2] -= 0.5
    patch = cv2.warpAffine(
        pyramid[level],
        to_pixels,
        _PATCH,
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    crop = _DOWN @ patch.reshape(_PATCH[1], -1).astype(np.float32) @ _ACROSS
    return (crop + 0.5).astype(np.uint8).reshape(HEIGHT, WIDTH, 3)


def level_crops(crops: Array) -> Array:
    """Take exposure, tint and glare out of a batch of crops, judging by the index alone."""
    levelled = np.empty(crops.shape, np.float32)
    for crop, out in zip(crops, levelled, strict=True):
        mean, spread = cv2.meanStdDev(crop[INDEX])
        gain = 1 / (float(spread.mean()) + 1)
        levels = np.hstack([np.eye(3) * gain, -mean * gain])
        out[:] = cv2.transform(crop.astype(np.float32), levels)
    return levelled.clip(-4, 4, out=levelled)


def level_scene(scene: Array) -> Array:
    """Even out light and contrast locally, so a dim card looks like a bright one."""
    size = scene.shape[1::-1]
    small = (size[0] // 8, size[1] // 8)

    def around(image: Array) -> Array:
        return cv2.GaussianBlur(cv2.resize(image, small, interpolation=cv2.INTER_AREA), (9, 9), 2)

    pixels = scene.astype(np.float32)
    pixels -= cv2.resize(around(pixels), size)
    spread = around(np.abs(pixels)).mean(2)
    pixels *= cv2.resize(cv2.merge([1 / (spread + 1.5)] * 3), size)
    return pixels
