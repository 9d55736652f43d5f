"""Joins corners into cards. Corners that agree are surer than one, and corners that differ name no card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import exp, log
from statistics import fmean

import numpy as np

from vision.arrays import LogOdds, Pose
from vision.deck import CARDS
from vision.reading.corner import NO_CARD, Corner, log_softmax
from vision.reading.geometry import diagonal_misfits, on_other_diagonal, printed_on
from vision.thresholds import THRESHOLDS, Thresholds

_MOST_CORNERS = 4
_WORTH_OFFERING = log(0.004)


@dataclass(frozen=True, eq=False)
class JoinedCorners:
    """A card as seen through up to four of its corners, given by their positions in a list."""

    corners: tuple[int, ...]
    odds: LogOdds
    real: float
    thresholds: Thresholds

    @cached_property
    def _best(self) -> int:
        return int(self.odds[:NO_CARD].argmax())

    @property
    def card(self) -> str:
        return CARDS[self._best]

    @property
    def sure(self) -> float:
        return exp(self.odds[self._best])

    @property
    def is_likely_real(self) -> bool:
        return self.real > self.thresholds.likely_real

    @property
    def promising(self) -> bool:
        """Likely a card. A smudge can look like a corner, but then like no card in particular."""
        return self.is_likely_real and self.sure > self.thresholds.some_card

    @property
    def owns_its_print(self) -> bool:
        """So plainly a card that whatever else is detected in its marks is false."""
        return self.promising and self.real > self.thresholds.real_to_own_its_print

    def chance_of(self, card: str) -> float:
        return exp(self.odds[CARDS.index(card)])

    def likeliest(self) -> tuple[str, ...]:
        best = np.argsort(-self.odds[:NO_CARD])[:3]
        return tuple(CARDS[i] for i in best if self.odds[i] > _WORTH_OFFERING)


def blend(seen: Sequence[Corner]) -> Corner:
    """Several observations of one index as one, at the place of the last."""
    odds = log_softmax(sum((one.odds for one in seen[1:]), seen[0].odds) / len(seen))
    real, other_suit = fmean(one.real for one in seen), fmean(one.other_suit for one in seen)
    return replace(seen[-1], odds=odds, real=real, other_suit=other_suit)


def _allowed_misfit(agreement: float, is_one_card: bool, thresholds: Thresholds) -> float:
    """Among many cards, corners of two neighbours may line up by chance, so they must not differ."""
    allowed = next((misfit for least, misfit in thresholds.misfits if agreement > least), 0)
    return max(allowed, 1) if is_one_card else allowed


def _diagonals(
    corners: Sequence[Corner], agreement: np.ndarray, is_one_card: bool, thresholds: Thresholds
) -> list[list[int]]:
    """Opposite corners in pairs, those that agree best first. No corner is in two."""
    misfits = diagonal_misfits([corner.pose for corner in corners])
    loosest = _allowed_misfit(1, is_one_card, thresholds)
    ones, others = (numbers.tolist() for numbers in np.nonzero(misfits < loosest))
    fits = [
        (one, other)
        for one, other in zip(ones, others, strict=True)
        if one > other
        and misfits[one, other] < _allowed_misfit(agreement[one, other], is_one_card, thresholds)
    ]
    pairs: list[list[int]] = []
    taken: set[int] = set()
    for one, other in sorted(fits, key=lambda pair: -agreement[pair[0], pair[1]]):
        if taken.isdisjoint((one, other)):
            pairs.append([one, other])
            taken |= {one, other}
    return pairs


def _groups(
    corners: Sequence[Corner], agreement: np.ndarray, is_one_card: bool, thresholds: Thresholds
) -> list[list[int]]:
    """Each card's corners: a diagonal and what stands on the other diagonal, or one alone."""
    waiting = _diagonals(corners, agreement, is_one_card, thresholds)
    paired = {number for pair in waiting for number in pair}
    waiting += [[number] for number in range(len(corners)) if number not in paired]
    groups = []
    while waiting:
        group = waiting.pop(0)
        groups.append(group)
        if len(group) == 1 or min(corners[number].real for number in group) < thresholds.likely_real:
            continue  # no card's shape is known for sure
        one, opposite = (corners[number].pose for number in group)
        for rest in list(waiting):
            related = any(agreement[mine, rest[0]] > thresholds.differ for mine in group[:2])
            room = len(group) + len(rest) <= _MOST_CORNERS
            if room and related and all(on_other_diagonal(corners[i].pose, one, opposite) for i in rest):
                group += rest
                waiting.remove(rest)
    return groups


def _face(
    group: list[int], corners: Sequence[Corner], agreement: np.ndarray, thresholds: Thresholds
) -> JoinedCorners:
    members = [corners[number] for number in group]
    if len(members) == 1:
        return JoinedCorners(tuple(group), members[0].odds, members[0].real, thresholds)
    odds = np.array([corner.odds for corner in members])
    real = np.array([corner.real for corner in members])
    differ = agreement[group[0], group[1]] < thresholds.differ and real.min() > thresholds.likely_real
    if len(members) == 2 and differ:
        together = np.logaddexp.reduce(odds)  # either may be right, so neither is sure
    else:
        say = (real / real.max()) ** thresholds.doubt_of_unreal
        together = say @ odds / say.sum() * np.interp(say.sum(), (1, 2, 3, 4), thresholds.votes)
    # A court's picture is the same both ways up, so a false index in it comes twice, and two prove no more.
    return JoinedCorners(tuple(group), log_softmax(together), float(real.max()), thresholds)


def _without_false_indices(faces: list[JoinedCorners], corners: Sequence[Corner]) -> list[JoinedCorners]:
    """Drop false indices, which were found in the pips or the art of a surer card."""

    def strength(face: JoinedCorners) -> tuple[bool, float]:
        return face.owns_its_print, sum(corners[i].real * corners[i].score for i in face.corners)

    kept: list[JoinedCorners] = []
    cards: list[list[Pose]] = []
    for face in sorted(faces, key=strength, reverse=True):
        poses = [corners[i].pose for i in face.corners]
        in_question = poses[:1] if face.owns_its_print else poses  # a doubtful card falls with any corner
        if not any(printed_on(pose, card) for pose in in_question for card in cards):
            kept.append(face)
            if face.owns_its_print:
                cards.append(poses)
    return kept


def join(
    corners: Sequence[Corner], thresholds: Thresholds = THRESHOLDS, piled: bool = False
) -> list[JoinedCorners]:
    """Each corner is in one face, unless it is only part of another card's print.

    Two corners alone in view are taken for one card's even if they differ, unless cards are being `piled`.
    """
    if len(corners) < 2:
        return [JoinedCorners((0,), corner.odds, corner.real, thresholds) for corner in corners]
    chances = np.exp([corner.odds for corner in corners])
    agreement = np.einsum("ik,jk->ij", chances, chances)
    is_one_card = len(corners) == 2 and not piled
    groups = _groups(corners, agreement, is_one_card, thresholds)
    faces = [_face(group, corners, agreement, thresholds) for group in groups]
    return _without_false_indices(faces, corners)
