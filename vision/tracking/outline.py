"""Where a whole card lies, given only its indices."""

from collections.abc import Sequence
from math import dist, hypot

import numpy as np

from vision.arrays import Pose
from vision.reading.crop import size_of
from vision.sight import CardSpot, Place

_USUAL_SPAN = (5.5, 7.5)  # across and down to the opposite index, in rank heights


class Outline:
    """It learns the deck's shape from cards that show opposite corners, for those that show one."""

    def __init__(self) -> None:
        self._span = _USUAL_SPAN

    def learn(self, indices: Sequence[Pose]) -> None:
        """One card's indices. If there are several, the first two are opposite."""
        if len(indices) > 1:
            one, opposite = indices[:2]
            across, down = np.linalg.solve(one[:, :2], opposite[:, 2] - one[:, 2]).tolist()
            self._span = (abs(across), abs(down))

    def centre(self, indices: Sequence[Pose]) -> Place:
        if len(indices) > 1:
            x, y = ((indices[0][:, 2] + indices[1][:, 2]) / 2).tolist()
        else:
            x, y = (indices[0] @ (self._span[0] / 2, self._span[1] / 2, 1)).tolist()
        return x, y

    def length(self, indices: Sequence[Pose]) -> float:
        return hypot(*self._span) * size_of(indices[0])

    def spot(self, indices: Sequence[Pose], width: int, height: int) -> CardSpot:
        """Where the card is in a frame of this size."""
        x, y = self.centre(indices)
        # Opposite indices measure the card itself, whatever the size of its rank.
        length = 2 * dist((x, y), indices[0][:, 2].tolist())
        return CardSpot(x / width, y / height, length / height)
