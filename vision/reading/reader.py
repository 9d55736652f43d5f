"""The second network: it names the card at a pose, and corrects the pose."""

from collections.abc import Callable, Sequence
from math import exp
from pathlib import Path

import numpy as np

from vision.arrays import Floats, LogOdds, Pose
from vision.deck import RANKS
from vision.reading.backends import MODELS, Backend, load_network
from vision.reading.corner import Corner, as_odds
from vision.reading.crop import cut, level_views
from vision.reading.geometry import same_place
from vision.reading.letters import LETTERS, rank_for
from vision.reading.locator import Detection
from vision.reading.outputs import Read, chances
from vision.reading.pyramid import Pyramid
from vision.thresholds import THRESHOLDS, Thresholds

BATCH = 8  # crops in one run of the network; more save no time
_MOST_NUDGE = 0.7  # rank heights in one observation
_RANK_REACH = (0.42, 0.5)  # across and down from a rank's centre to its edge, in rank heights
# Slightly different poses. Observations through them err differently, so they add up to more than one does.
JITTERS = np.array(
    [
        [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
        [[1.08, 0.04, 0.04], [-0.04, 1.08, 0.04], [0, 0, 1]],
        [[0.93, -0.04, -0.04], [0.04, 0.93, 0.04], [0, 0, 1]],
        [[0.94, 0.04, 0.04], [-0.04, 1.04, -0.04], [0, 0, 1]],
        [[1.07, -0.04, -0.04], [0.04, 0.97, -0.04], [0, 0, 1]],
    ]
)


def _at_the_edge(pyramid: Pyramid, pose: Pose) -> bool:
    across, down = _RANK_REACH
    for (right, below, centre), side in zip(pose.tolist(), (pyramid.width, pyramid.height), strict=True):
        reach = max(abs(right) * across, abs(below) * down)
        if not reach <= centre + 0.5 <= side - reach:
            return True
    return False


def next_batch(
    waiting: list[Detection], is_known: Callable[[Detection], bool], most: int = BATCH
) -> list[Detection]:
    """Take the next detections to observe from the front of `waiting`, and drop those that are known.

    An index is often found twice, at two levels. The second waits to see what becomes of the first.
    """
    batch: list[Detection] = []
    twins = []
    while waiting and len(batch) < most:
        detection = waiting.pop(0)
        if any(same_place(detection.pose, other.pose) for other in batch):
            twins.append(detection)
        elif not is_known(detection):
            batch.append(detection)
    waiting[:0] = twins
    return batch


class Reader:
    def __init__(
        self,
        models: Path = MODELS,
        dutch: bool = False,
        backend: Backend | None = None,
        thresholds: Thresholds = THRESHOLDS,
    ) -> None:
        self._thresholds = thresholds
        self._network = load_network(models / "reader.onnx", backend)
        ranks = [rank_for(letter, dutch) for letter in LETTERS]
        self._is_rank = np.array([[rank == other for other in RANKS] for rank in ranks], float)

    def run(self, pyramid: Pyramid, detections: Sequence[Detection]) -> Floats:
        """The network's outputs. No threshold has a part in this."""
        batch = [cut(pyramid, detection.pose, detection.dark) for detection in detections]
        return self._network(level_views(batch))

    def _corner(
        self,
        pyramid: Pyramid,
        detection: Detection,
        output: list[float],
        odds: LogOdds,
        letter: str,
        other_suit: float,
    ) -> Corner:
        thresholds = self._thresholds
        nudge = [min(max(step, -_MOST_NUDGE), _MOST_NUDGE) for step in output[Read.NUDGE]]
        pose, moved = detection.pose + detection.pose[:, :2] @ (nudge[:3], nudge[3:]), max(map(abs, nudge))
        if output[Read.MIRRORED] > thresholds.mirrored:  # look through a mirror from now on
            pose, moved = pose * (-1, 1, 1), 1.0
        real = 1 / (1 + exp(-output[Read.REAL]))
        if _at_the_edge(pyramid, pose):
            real = min(real, thresholds.real_at_the_edge)
        return Corner(pose, odds, real, letter, detection.dark, detection.score, moved, other_suit)

    def observe(self, pyramid: Pyramid, detections: Sequence[Detection]) -> list[Corner]:
        """One observation of each, in one run of the network."""
        if not detections:
            return []
        outputs = self.run(pyramid, detections)
        letters, suits = chances(outputs[:, Read.LETTER]), chances(outputs[:, Read.SUIT])
        odds = as_odds(letters @ self._is_rank, suits)
        printed = [LETTERS[letter] for letter in letters.argmax(1).tolist()]
        answers = zip(detections, outputs.tolist(), odds, printed, suits[:, -1].tolist(), strict=True)
        return [self._corner(pyramid, *answer) for answer in answers]

    def _is_off_target(self, corner: Corner) -> bool:
        """Whether an observation from the corrected pose might tell more."""
        return corner.moved >= self._thresholds.on_target and corner.real >= self._thresholds.hopeless

    def read(self, pyramid: Pyramid, detections: Sequence[Detection], tries: int = 3) -> list[Corner]:
        """Observe each again while its pose is still being corrected and there is hope of an index."""
        corners = self.observe(pyramid, detections)
        for _ in range(tries - 1):
            again = [number for number, corner in enumerate(corners) if self._is_off_target(corner)]
            better = self.observe(pyramid, [corners[number].as_detection() for number in again])
            for number, corner in zip(again, better, strict=True):
                corners[number] = corner
        return corners
