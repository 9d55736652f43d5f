"""Remembers places that have proved not to be an index, so that a poster is not read over and over."""

import numpy as np

from vision.crop import size_of
from vision.locator import Find

_LIFE = 2.5  # seconds
_NEAR = 0.7  # rank heights
_ALIKE = 1.5  # as a ratio of sizes
_KEENER = 0.15  # a find that scores this much better than the dud is looked at after all
_MOST = 48
_PLACE, _SIZE, _SCORE, _TIME = slice(0, 2), 2, 3, 4


class Duds:
    """One array, because there are dozens, and each find is held against them all."""

    def __init__(self) -> None:
        self._rows = np.empty((0, 5))

    @property
    def places(self) -> np.ndarray:
        """A row of x and y for each. Changing them moves the duds."""
        return self._rows[:, _PLACE]

    def add(self, find: Find, t: float) -> None:
        row = [*find.pose[:, 2].tolist(), size_of(find.pose), find.score, t]
        self._rows = np.vstack([self._rows[1 - _MOST :], row])

    def forget(self, t: float) -> None:
        self._rows = self._rows[t - self._rows[:, _TIME] < _LIFE]

    def without(self, finds: list[Find]) -> list[Find]:
        if not finds or not len(self._rows):
            return finds
        rows = np.array([[*find.pose[:, 2].tolist(), size_of(find.pose), find.score] for find in finds])[
            :, None
        ]
        near = np.abs(rows[..., _PLACE] - self.places).max(2) < _NEAR * rows[..., _SIZE]
        ratio = rows[..., _SIZE] / self._rows[:, _SIZE]
        alike = (ratio < _ALIKE) & (ratio > 1 / _ALIKE)
        known = (near & alike & (rows[..., _SCORE] < self._rows[:, _SCORE] + _KEENER)).any(1)
        return [find for find, dud in zip(finds, known.tolist(), strict=True) if not dud]
