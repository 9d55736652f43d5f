"""How the indices of one card lie to each other. Lengths are in rank heights."""

from collections.abc import Sequence
from math import hypot

import numpy as np

from vision.arrays import Pose
from vision.reading.crop import size_of

_SAME_PLACE = 0.55
_SAME_SIZE = 1.7  # as a ratio
_ONE_DECK = 1.43  # the ratio of sizes past which two indices are not on one card
_LENGTHS = (2.2, 19)  # from index to index down a card: a casino deck's, and a French deck's
_SHAPE, _SHAPE_SLACK = 0.66, 0.33  # a card's width over its length, between indices
_MOST_TWIST = 0.4  # radians
_AT_A_CORNER = 0.9
_RIM = 0.8  # from an index to the card's edge


def same_place(one: Pose, other: Pose) -> bool:
    """Whether two poses are of the same index."""
    (_, lean, x), (_, drop, y) = one.tolist()
    (_, other_lean, other_x), (_, other_drop, other_y) = other.tolist()
    apart = hypot(x - other_x, y - other_y)
    if apart > 3 * hypot(lean, drop):  # most are, and this is the quick way to tell
        return False
    smaller, larger = sorted((size_of(one), size_of(other)))
    same_way_up = lean * other_lean + drop * other_drop > 0
    return apart < _SAME_PLACE * larger and larger < _SAME_SIZE * smaller and same_way_up


def diagonal_misfits(poses: Sequence[Pose]) -> np.ndarray:
    """For every two indices, a number under 1 if they could be opposite corners of a card."""
    stack = np.array(poses)
    # As complex numbers, so that each step is one operation on every pair.
    right, down, place = (stack[:, 0] + 1j * stack[:, 1]).T
    areas = (right.conj() * down).imag
    right = right * np.sign(areas)  # a mirrored index spans the same card
    sizes = np.sqrt(np.abs(areas))
    shared_right, shared_down = (right[:, None] - right) / 2, (down[:, None] - down) / 2
    between = place - place[:, None]
    with np.errstate(divide="ignore", invalid="ignore"):
        area = (shared_right.conj() * shared_down).imag
        width = (between.conj() * shared_down).imag / area
        length = (shared_right.conj() * between).imag / area
        twist = np.abs(np.angle(-down[:, None] * down.conj()))
        misfit = np.maximum(twist / _MOST_TWIST, np.abs(np.abs(width) / length - _SHAPE) / _SHAPE_SLACK)
    ratio = sizes[:, None] / sizes
    alike = np.maximum(ratio, 1 / ratio) < _ONE_DECK
    return np.where(alike & (length > _LENGTHS[0]) & (length < _LENGTHS[1]), misfit, np.inf)


def _seen_from(pose: Pose, other: Pose) -> tuple[float, float]:
    """Where another index lies, in this one's index space."""
    (a, b, x), (c, d, y) = pose.tolist()
    across, down = other.item(2) - x, other.item(5) - y
    area = a * d - b * c
    return (d * across - b * down) / area, (a * down - c * across) / area


def on_other_diagonal(pose: Pose, one: Pose, opposite: Pose) -> bool:
    """Whether an index stands in the third or fourth corner of the card that two others span."""
    near = one if pose[:, 1] @ one[:, 1] > 0 else opposite
    far = opposite if near is one else one
    across, down = _seen_from(near, pose)
    far_across, far_down = _seen_from(pose, far)
    slack = _AT_A_CORNER + 0.06 * abs(far_down)  # a small error in the angle goes a long way
    alike = 1 / _ONE_DECK < size_of(pose) / size_of(near) < _ONE_DECK
    return bool(alike and abs(down) < slack and abs(far_across) < slack and abs(across) > 2)


def _suit_is_on_rank(pose: Pose, other: Pose) -> bool:
    """In a pile, one card's rank stands over the next one's, and the two can pass for a rank and a suit."""
    across, down = _seen_from(pose, other)
    return hypot(across, down - 1) < _SAME_PLACE


def printed_on(pose: Pose, card: Sequence[Pose]) -> bool:
    """Whether a detection is made of a card's print: it shares an index's marks, or is of the wrong size."""
    for index in card:
        if hypot(*_seen_from(index, pose)) < _SAME_PLACE or _suit_is_on_rank(pose, index):
            return True
    if 1 / _ONE_DECK < size_of(pose) / size_of(card[0]) < _ONE_DECK:
        return False
    x, y = _seen_from(card[0], pose)
    width, length = _seen_from(card[0], card[1]) if len(card) > 1 else (0, 1.2)
    return bool(min(width, 0) - _RIM < x < max(width, 0) + _RIM and -_RIM < y < length + _RIM)
