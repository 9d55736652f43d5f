"""Joins corners into cards. Two corners that agree are surer than one; two that differ are mute."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.crop import Array, size_of
from vision.deck import CARDS
from vision.networks import Corner, log_softmax

_PAIR_WEIGHT = 0.8  # both corners share a typeface and a blur, so they are not two full votes


@dataclass(frozen=True)
class Face:
    """A card as seen through one or two of its corners, given by their positions in a list."""

    corners: tuple[int, ...]
    odds: Array
    real: float

    @property
    def card(self) -> str:
        return CARDS[int(self.odds.argmax())]

    @property
    def sure(self) -> float:
        return float(np.exp(self.odds.max()))

    @property
    def promising(self) -> bool:
        """Likely a card. A smudge can look like a corner, but then like no card in particular."""
        return self.real > 0.9 and self.sure > 0.35

    def likeliest(self) -> tuple[str, ...]:
        return tuple(CARDS[i] for i in np.argsort(-self.odds)[:3] if self.odds[i] > np.log(0.004))


def same_place(one: Array, other: Array) -> bool:
    """Whether two poses are of the same index."""
    sizes = size_of(one), size_of(other)
    near = np.hypot(*(one[:, 2] - other[:, 2])) < 0.55 * max(sizes)
    return bool(near and max(sizes) < 1.7 * min(sizes) and one[:, 1] @ other[:, 1] > 0)


def blend(looks: Sequence[Corner]) -> Corner:
    """Several looks at one index as one, at the place of the last."""
    odds = log_softmax(np.mean([look.odds for look in looks], axis=0))
    return replace(looks[-1], odds=odds, real=float(np.mean([look.real for look in looks])))


def _misfit(one: Corner, other: Corner) -> float:
    """Under 1 if the two could be the diagonally opposite corners of a card."""
    if not 0.7 < one.size / other.size < 1.43 or one.pose[:, 1] @ other.pose[:, 1] > 0:
        return np.inf
    axes = one.pose[:, :2] - other.pose[:, :2]
    if np.linalg.det(one.pose[:, :2]) * np.linalg.det(other.pose[:, :2]) < 0:
        axes = one.pose[:, :2] - other.pose[:, :2] * (-1, 1)
    if size_of(axes) < one.size:
        return np.inf
    across, down = np.linalg.solve(axes / 2, other.place - one.place)
    if not 2.2 < down < 15:
        return np.inf
    lengths = np.hypot(*one.pose[:, 1]) * np.hypot(*other.pose[:, 1])
    twist = np.arccos(min(-one.pose[:, 1] @ other.pose[:, 1] / lengths, 1))
    return float(max(twist / 0.4, abs(abs(across) / down - 0.66) / 0.33))


def _agreement(one: Corner, other: Corner) -> float:
    return float(np.exp(one.odds + other.odds).sum())


def _printed_on(corner: Corner, card: Sequence[Corner]) -> bool:
    """Whether a corner is only part of a card's print: on its face, but of the wrong size."""
    if 0.68 < corner.size / card[0].size < 1.45:
        return False
    one = card[0]
    x, y = np.linalg.solve(one.pose[:, :2], corner.place - one.place)
    across, down = np.linalg.solve(one.pose[:, :2], card[1].place - one.place) if card[1:] else (0, 1.2)
    return bool(min(across, 0) - 0.8 < x < max(across, 0) + 0.8 and -0.8 < y < down + 0.8)


def join(corners: Sequence[Corner]) -> list[Face]:
    """Each corner is in one face, unless it is a phantom in another card's print."""
    fits = [
        (i, j)
        for i, one in enumerate(corners)
        for j, other in enumerate(corners[:i])
        if _misfit(one, other) < 1
    ]
    fits.sort(key=lambda pair: -_agreement(corners[pair[0]], corners[pair[1]]))
    faces, free = [], set(range(len(corners)))
    for i, j in fits:
        one, other = corners[i], corners[j]
        # Among many cards, corners of two neighbours may line up by chance, so they must agree.
        if {i, j} <= free and (_agreement(one, other) > 0.02 or len(corners) == 2):
            free -= {i, j}
            odds = log_softmax((one.odds + other.odds) * _PAIR_WEIGHT)
            if _agreement(one, other) < 0.002:
                odds = np.logaddexp(one.odds, other.odds) - np.log(2)
            faces.append(Face((i, j), odds, 1 - (1 - one.real) * (1 - other.real)))
    faces += [Face((i,), corners[i].odds, corners[i].real) for i in sorted(free)]
    kept: list[Face] = []
    for face in sorted(
        faces, key=lambda face: -sum(corners[i].real * corners[i].found for i in face.corners)
    ):
        cards = ([corners[i] for i in card.corners] for card in kept if card.real > 0.99 and card.promising)
        if not any(_printed_on(corners[i], card) for card in cards for i in face.corners):
            kept.append(face)
    return kept
