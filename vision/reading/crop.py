"""What the networks are shown. Training and play share this file, so they cannot drift.

Nothing here multiplies large matrices: NumPy would share that out among threads, which costs far
more than it saves, and whether it does so is settled by whoever imports it first.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import hypot, prod
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array, Floats, Image, Pose
from vision.reading.pyramid import Pyramid, level_for

Knots = tuple[tuple[float, int], ...]  # each is a place in index space, and a view's column or row there
Part = tuple[slice, slice]


class Views(NamedTuple):
    """The three upright pictures by which a corner is read."""

    # Fine over the index and coarse around it, where a real index has the corner of a card.
    corner: Image
    # The first gives the small suit about 7 pixels, in which a club whose leaves run together is a spade.
    small_suit: Image
    # The large pips survive blur that the small suit does not. This reaches an ace's, in the card's middle.
    face: Image


# The columns and the rows of each view.
_KNOTS: tuple[tuple[Knots, Knots], ...] = (
    (
        ((-1.8, 0), (-0.65, 4), (0.65, 21), (2.4, 35), (4.8, 48)),
        ((-1.2, 0), (-0.65, 3), (1.7, 33), (5.4, 56)),
    ),
    (((-0.94, 0), (0.94, 32)), ((0.12, 0), (2, 32))),
    (((0.5, 0), (3.3, 28), (5.9, 48)), ((-0.5, 0), (2.3, 28), (6.3, 56))),
)
_SIZES = [(rows[-1][1], columns[-1][1]) for columns, rows in _KNOTS]
_PLANES = (4, 4, 1)
INDEX = (slice(3, 33), slice(4, 21))  # of the corner
RANK = (slice(5, 18), slice(7, 18))
_AROUND_THE_SUIT = (slice(2, 28), slice(6, 26))
_ON_THE_CARD = (slice(5, 39), slice(0, 33))  # of the face
_MOST_CONTRAST = 4  # in standard deviations of the index, so that a bright lamp beside it counts for little
_FINE = 14  # pixels in a rank, from which the nearest pixel is as good as a blend, and four times as quick


def _end_to_end(shapes: Sequence[tuple[int, ...]]) -> list[tuple[slice, tuple[int, ...]]]:
    """Each shape, with its place in a row that holds them all."""
    ends = accumulate(map(prod, shapes))
    return [(slice(end - prod(shape), end), shape) for shape, end in zip(shapes, ends, strict=True)]


def _samples(columns: Knots, rows: Knots) -> Array:
    """Four places in index space for each of a view's pixels: two rows of x, and two rows of y."""

    def along(knots: Knots) -> Array:
        units, pixels = np.array(knots).T
        return np.asarray(np.interp(np.arange(0.25, pixels[-1], 0.5), pixels, units))

    places = np.array(np.meshgrid(along(columns), along(rows)), np.float32)
    return np.stack((places[:, ::2], places[:, 1::2]), 1).reshape(2, 2, -1)


# The views lie end to end, so that they are cut at one go, and a back end is given one array.
_ACROSS, _DOWN = np.concatenate([_samples(*knots) for knots in _KNOTS], 2)
_IN_PIXELS = _end_to_end(_SIZES)
IN_A_ROW = _end_to_end([(planes, *size) for planes, size in zip(_PLANES, _SIZES, strict=True)])
ROW_LENGTH = IN_A_ROW[-1][0].stop


def size_of(pose: Pose) -> float:
    """The rank's height in pixels, averaged over any foreshortening."""
    (a, b, _), (c, d, _) = pose.tolist()
    return float(abs(a * d - b * c) ** 0.5)


def square(pose: Pose) -> Array:
    """A pose as a 3x3 matrix, for chaining."""
    return np.vstack([pose, (0, 0, 1)])


def cut(pyramid: Pyramid, pose: Pose, dark: bool = False) -> Views:
    size = size_of(pose)
    level, sampling = level_for(size), cv2.INTER_NEAREST if size >= _FINE else cv2.INTER_LINEAR
    zoom = 0.5**level
    columns, rows = (
        cv2.addWeighted(_ACROSS, right * zoom, _DOWN, below * zoom, (centre + 0.5) * zoom - 0.5)
        for right, below, centre in pose.tolist()
    )
    samples = cv2.remap(pyramid[level], columns, rows, sampling, borderMode=cv2.BORDER_REPLICATE)
    pixels = cv2.resize(samples, (samples.shape[1] // 2, 1), interpolation=cv2.INTER_AREA)
    pixels = negative(pixels) if dark else pixels
    return Views(*(pixels[0, place].reshape(*shape, 3) for place, shape in _IN_PIXELS))


def negative(crop: Image) -> Image:
    """A dark card as any other would look in grey."""
    return cv2.cvtColor(cv2.bitwise_not(cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY)), cv2.COLOR_GRAY2BGR)


def _level_colours(crop: Image, index: Part, planes: Floats) -> None:
    """Fill four planes, with exposure and glare taken out by the index alone.

    Blue, green and red come first. The fourth is how much redder each pixel is than the card around the
    index. Black ink only dims the card's own white, so it has no redness under any lamp.
    """
    mean, spread = cv2.meanStdDev(crop[index])
    blue, green, red = mean.ravel().tolist()
    rest = (blue + green) / 2
    length = hypot(red, rest) + 1
    colours = planes[:3]
    colours[:] = crop.transpose(2, 0, 1)
    colours -= mean.astype(np.float32)[..., None]
    cv2.addWeighted(colours[2], 2 * rest / length, colours[0] + colours[1], -red / length, 0, planes[3])
    planes *= 1 / (sum(spread.ravel().tolist()) / 3 + 1)


def _level_grey(face: Image, plane: Floats) -> None:
    """Pips are read in grey, so that no lamp can sway them."""
    grey = cv2.cvtColor(face, cv2.COLOR_BGR2GRAY)
    mean, spread = (value.item() for value in cv2.meanStdDev(grey[_ON_THE_CARD]))
    plane[:] = grey
    plane -= mean
    plane *= 1 / (spread + 2)


def level_views(batch: Sequence[Views]) -> Floats:
    """What the reader is given: a row for each corner."""
    rows = np.empty((len(batch), ROW_LENGTH), np.float32)
    for views, row in zip(batch, rows, strict=True):
        corner, small_suit, face = (row[place].reshape(shape) for place, shape in IN_A_ROW)
        _level_colours(views.corner, INDEX, corner)
        _level_colours(views.small_suit, _AROUND_THE_SUIT, small_suit)
        _level_grey(views.face, face)
    return rows.clip(-_MOST_CONTRAST, _MOST_CONTRAST, out=rows)


def level_scene(grey: Image) -> Floats:
    """The locator's one plane, with light evened out locally, so that a dim card looks like a bright one."""
    size = grey.shape[::-1]
    small = (size[0] // 8, size[1] // 8)

    def around(plane: Array) -> Array:
        return cv2.GaussianBlur(cv2.resize(plane, small, interpolation=cv2.INTER_AREA), (9, 9), 2)

    plane: Floats = grey.astype(np.float32)
    plane -= cv2.resize(around(plane), size)
    plane *= cv2.resize(1 / (around(np.abs(plane)) + 1.5), size)
    return plane[None]
