"""Chooses where the locator searches in a video: only where things have moved, and within a budget."""

from math import inf
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.arrays import Cells
from vision.reading.locator import Detection, Locator
from vision.reading.pyramid import Pyramid
from vision.reading.windows import Window, levels
from vision.sight import Place
from vision.thresholds import THRESHOLDS, Thresholds

_EASY_SIZE = 6.5  # pixels; the locator finds a rank this tall with ease
# A back end plans the network afresh for each shape, so windows come in a few. The last is the largest.
_LONG_SIDES, _SHORT_SIDES = (96, 192, 336), (96, 192)
_WINDOW = _LONG_SIDES[-1] * _SHORT_SIDES[-1]  # pixels: the budget's unit
_OVERHEAD = 0.08  # what any window costs, however small
_MARGIN = 12  # pixels; an index nearer than this to a window's edge may be missed
_MOST_SAVED = 4  # windows that a still spell saves up for the next card
_MOST_AT_ONCE = 4
_LONGEST_WAIT = 5  # a place that has waited longer is no more urgent
_NEAR_LAST = 10  # cells each way from the last card, which are hastened at the usual level and the next


class _Axis(NamedTuple):
    """One side of a halving."""

    pixels: int
    cells: int
    sides: tuple[int, ...]  # that a window may have along it

    @property
    def cell(self) -> float:
        return self.pixels / self.cells

    @property
    def reach(self) -> int:
        """How many cells the largest window covers."""
        if self.sides[-1] >= self.pixels:
            return self.cells
        return max(int((self.sides[-1] - 2 * _MARGIN) / self.cell), 1)

    def cover(self, first: int, count: int) -> tuple[int, int, slice]:
        """Where the smallest window over these cells starts and ends, and all the cells that it covers."""
        needed = count * self.cell + 2 * _MARGIN
        side = min(next((side for side in self.sides if side >= needed), self.sides[-1]), self.pixels)
        centre = (first + count / 2) * self.cell
        start = int(min(max(centre - side / 2, 0), self.pixels - side))
        if self.pixels - (start + side) < _MARGIN:  # or the last sliver would need a window of its own
            start = self.pixels - side
        end = start + side
        low = round((start + _MARGIN) / self.cell) if start > 0 else 0
        high = round((end - _MARGIN) / self.cell) if end < self.pixels else self.cells
        return start, end, slice(min(low, first), max(high, first + count))


class _Level:
    """One halving of the frame."""

    def __init__(self, number: int, width: int, height: int, cells: tuple[int, ...]) -> None:
        rows, columns = cells
        wide = width >= height
        self.number = number
        self._across = _Axis(width >> number, columns, _LONG_SIDES if wide else _SHORT_SIDES)
        self._down = _Axis(height >> number, rows, _SHORT_SIDES if wide else _LONG_SIDES)

    def best_window(self, urgency: NDArray[np.float64]) -> tuple[Window, tuple[slice, slice]]:
        """The smallest window over as much urgency as one can hold, and the cells that it covers."""
        wide, tall = self._across.reach, self._down.reach
        sums = cv2.integral(urgency)
        held = sums[tall:, wide:] - sums[:-tall, wide:] - sums[tall:, :-wide] + sums[:-tall, :-wide]
        x, y = cv2.minMaxLoc(held)[3]
        urgent = urgency[y : y + tall, x : x + wide] > 0
        skipped_x, skipped_y, wide, tall = cv2.boundingRect(urgent.view(np.uint8))
        left, right, columns = self._across.cover(x + skipped_x, wide)
        top, bottom, rows = self._down.cover(y + skipped_y, tall)
        return Window(self.number, (left, top, right, bottom)), (rows, columns)


class Search:
    def __init__(
        self,
        locator: Locator,
        width: int,
        height: int,
        finest: int,
        cells: tuple[int, ...],
        thresholds: Thresholds = THRESHOLDS,
    ) -> None:
        self._locator, self._thresholds = locator, thresholds
        self._levels = [_Level(number, width, height, cells) for number in levels(width, height, finest)]
        whole = [
            level.number for level in self._levels if max(width, height) >> level.number <= _LONG_SIDES[-1]
        ]
        self._usual = self._whole = min(whole, default=0)
        self._budget, self._budgeted_at = float(_MOST_SAVED), -inf
        self._changed: Cells = np.zeros(cells, bool)
        self._cell = width / cells[1]  # pixels
        self._favour = np.ones(cells)  # how much sooner each cell gets its turn
        # By level, row and column, so that one operation serves every level.
        shape = (len(self._levels), *cells)
        self._unsearched: Cells = np.ones(shape, bool)
        self._searched_at = np.full(shape, -inf)
        self._rates = np.empty(shape)  # searches a second, of a place that keeps changing
        self._set_rates()

    @property
    def finished(self) -> bool:
        return not self._unsearched.any()

    def stir(self, changed: Cells) -> None:
        self._changed = changed
        self._unsearched |= changed

    def stir_everywhere(self) -> None:
        self._unsearched[:] = True

    def expect_near(self, place: Place) -> None:
        """A card has been laid here, and the next will likely go on it or beside it."""
        column, row = (int(along / self._cell) for along in place)
        rows, columns = (slice(max(at - _NEAR_LAST, 0), at + _NEAR_LAST + 1) for at in (row, column))
        self._favour[:] = 1
        self._favour[rows, columns] = self._thresholds.haste_near_the_last
        self._set_rates()

    def expect(self, size: float) -> None:
        """A card of this size has been read, and the next will likely come the same way."""
        # Going coarser than the level that fits one window would save little, and find less.
        numbers = [level.number for level in self._levels if level.number <= self._whole]
        self._usual = max((n for n in numbers if size / 2**n >= _EASY_SIZE), default=min(numbers, default=0))
        self._set_rates()

    def _gap(self, level: _Level) -> float:
        thresholds, finer = self._thresholds, self._usual - level.number
        if finer > 0:
            return thresholds.finer_gaps[min(finer, len(thresholds.finer_gaps)) - 1]
        return thresholds.coarser_gap if finer else thresholds.usual_gap

    def _set_rates(self) -> None:
        for level, rates in zip(self._levels, self._rates, strict=True):
            favoured = level.number in (self._usual, self._usual - 1)
            rates[:] = (self._favour if favoured else 1) / self._gap(level)

    def _next_window(self, t: float) -> Window | None:
        if self.finished:
            return None
        # For each level and cell, how many times over its wait is up.
        urgency = np.minimum(t - self._searched_at, _LONGEST_WAIT)
        urgency *= self._rates
        urgency *= np.where(self._changed, 1.0, self._thresholds.haste_at_rest)
        urgency *= self._unsearched & (urgency >= 1)
        peaks = urgency.max((1, 2))
        number = int(peaks.argmax())
        if not peaks[number]:
            return None
        window, cells = self._levels[number].best_window(urgency[number])
        self._unsearched[number][cells], self._searched_at[number][cells] = False, t
        return window

    def sweep(self, pyramid: Pyramid, t: float) -> list[Detection]:
        """Search every place that is due, whatever the budget."""
        detections = []
        while window := self._next_window(t):
            detections += self._locator.detect(pyramid, window, self._thresholds.video_score)
        return detections

    def detections(self, pyramid: Pyramid, t: float, rate: float) -> list[Detection]:
        """What is worth an observation in this frame. The budget grows by `rate` windows a second."""
        elapsed = max(t - self._budgeted_at, 0)
        self._budget, self._budgeted_at = min(self._budget + elapsed * rate, _MOST_SAVED), t
        detections = []
        for _ in range(_MOST_AT_ONCE):
            window = self._next_window(t) if self._budget > 0 else None
            if window is None:
                break
            self._budget -= window.area / _WINDOW + _OVERHEAD
            detections += self._locator.detect(pyramid, window, self._thresholds.video_score)
        return detections
