"""The second network: it names the card at a pose, and corrects the pose."""

from dataclasses import dataclass
from functools import cached_property
from math import exp
from pathlib import Path

import numpy as np

from vision.arrays import LogOdds, Pose
from vision.crop import Pyramid, cut, level_crop, size_of
from vision.deck import CARDS, RANKS, SUITS
from vision.dnn import MODELS, Network
from vision.letters import LETTERS, rank_for
from vision.locator import Find
from vision.outputs import Read

NO_CARD = len(CARDS)  # where the odds keep a letter that no deck here has
_MOST_NUDGE = 0.7  # rank heights in one look
_MIRRORED = 1.5  # the log odds at which an index is taken to be mirrored
_ON_TARGET = 0.2  # rank heights; a look that moves less than this was well aimed
_HOPELESS = 0.03  # a look less real than this is not worth a second
_RANK_REACH = (0.42, 0.5)  # across and down from a rank's centre to its edge, in rank heights
_CUT_OFF = 0.5  # the most that a rank at the frame's edge can be trusted: half a 10 makes a fine 1
# Slightly different poses. Looks through them err differently, so they add up to more than one does.
GLANCES = np.array(
    [
        [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
        [[1.08, 0.04, 0.04], [-0.04, 1.08, 0.04], [0, 0, 1]],
        [[0.93, -0.04, -0.04], [0.04, 0.93, 0.04], [0, 0, 1]],
        [[0.94, 0.04, 0.04], [-0.04, 1.04, -0.04], [0, 0, 1]],
        [[1.07, -0.04, -0.04], [0.04, 0.97, -0.04], [0, 0, 1]],
    ]
)


@dataclass(frozen=True, eq=False)
class Corner:
    """One look at one index."""

    pose: Pose
    odds: LogOdds  # of each card in the order of deck.CARDS, and then of NO_CARD
    real: float  # probability that this is an index at all
    letter: str = ""  # as printed
    dark: bool = False
    found: float = 1  # the locator's score, where it was the locator that led here
    moved: float = 0  # how far the look had to correct the pose, in rank heights

    @cached_property
    def size(self) -> float:
        return size_of(self.pose)

    @property
    def place(self) -> Pose:
        return self.pose[:, 2]


def log_softmax(scores: LogOdds) -> LogOdds:
    scores = scores - scores.max()
    return np.asarray(scores - np.log(np.exp(scores).sum()))


def _at_the_edge(pyramid: Pyramid, pose: Pose) -> bool:
    across, down = _RANK_REACH
    for (right, below, centre), side in zip(pose.tolist(), (pyramid.width, pyramid.height), strict=True):
        reach = max(abs(right) * across, abs(below) * down)
        if not reach <= centre + 0.5 <= side - reach:
            return True
    return False


class Reader:
    def __init__(self, models: Path = MODELS, dutch: bool = False) -> None:
        self._network = Network(models / "reader.onnx")
        ranks = [rank_for(letter, dutch) for letter in LETTERS]
        self._cards = np.array(
            [CARDS.index(rank + suit) if rank in RANKS else NO_CARD for rank in ranks for suit in SUITS]
        )

    def look(self, pyramid: Pyramid, find: Find) -> Corner:
        output = self._network.run(level_crop(cut(pyramid, find.pose, find.dark))).astype(float)
        letters, suits = output[Read.LETTER], output[Read.SUIT]
        printed = np.exp(letters[:, None] + suits - (letters.max() + suits.max())).ravel()
        chances = np.bincount(self._cards, printed / printed.sum())

        nudge = output[Read.NUDGE].reshape(2, 3).clip(-_MOST_NUDGE, _MOST_NUDGE)
        pose, moved = find.pose + find.pose[:, :2] @ nudge, float(np.abs(nudge).max())
        if output[Read.MIRRORED] > _MIRRORED:  # look through a mirror from now on
            pose, moved = pose * (-1, 1, 1), 1.0
        real = 1 / (1 + exp(-output[Read.REAL]))
        if _at_the_edge(pyramid, pose):
            real = min(real, _CUT_OFF)
        letter = LETTERS[int(letters.argmax())]
        return Corner(pose, np.log(chances + 1e-12), real, letter, find.dark, find.score, moved)

    def home_in(self, pyramid: Pyramid, find: Find, looks: int = 3) -> Corner:
        """Look again while the pose is still being corrected and there is hope of an index."""
        corner = self.look(pyramid, find)
        for _ in range(looks - 1):
            if corner.moved < _ON_TARGET or corner.real < _HOPELESS:
                break
            corner = self.look(pyramid, Find(corner.pose, find.dark, find.score))
        return corner
