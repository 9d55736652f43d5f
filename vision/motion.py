"""Notices where a frame has changed, so that a still table costs almost nothing."""

import cv2
import numpy as np

from vision.crop import Array

_CELLS = (64, 40)


class Motion:
    def __init__(self) -> None:
        self._reference: Array | None = None
        self.changed: Array = np.ones(_CELLS[::-1], bool)
        self.stirred: Array = np.zeros(_CELLS[::-1], bool)  # has ever changed since the first frame
        self.brightest = self.contrast = 0.0

    def update(self, frame: Array) -> bool:
        """Whether anything has moved. Each cell keeps its look until it has, so creeping counts."""
        sampled = cv2.resize(frame, (_CELLS[0] * 4, _CELLS[1] * 4))
        thumb = cv2.resize(cv2.cvtColor(sampled, cv2.COLOR_BGR2GRAY), _CELLS, interpolation=cv2.INTER_AREA)
        darkest, self.brightest = cv2.minMaxLoc(thumb)[:2]
        self.contrast = self.brightest - darkest
        if self._reference is None:
            self._reference = thumb
            return True
        difference = cv2.absdiff(thumb, self._reference)
        self.changed = difference > np.clip(self.contrast / 12, 3, 10)
        if not self.changed.any():
            return False
        self._reference[self.changed] = thumb[self.changed]
        self.stirred |= self.changed
        return True


def within(cells: Array, left: float, top: float, right: float, bottom: float) -> int:
    """How many cells are set in a box given as shares of the frame."""
    rows, columns = cells.shape
    down = slice(max(int(top * rows), 0), int(bottom * rows) + 1)
    return int(np.count_nonzero(cells[down, max(int(left * columns), 0) : int(right * columns) + 1]))
