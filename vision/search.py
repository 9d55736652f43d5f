"""Shares the locator's time out over a video: a window or two a frame, where things have moved."""

from enum import Enum
from typing import NamedTuple

from vision.crop import Array, Pyramid
from vision.motion import within
from vision.networks import Locator
from vision.windows import Window, windows

LEAST_SCORE = 0.2
_COARSE = 400  # levels no longer than this are searched whole
_EASY_SIZE = 6.5  # pixels; the locator finds a rank this tall with ease
_HOPE = 0.5  # seconds of hunting before the next card is no longer expected to be like the last


class Gaps(NamedTuple):
    """Seconds between searches."""

    usual: float  # of the level that suited the last card
    coarse: float  # of any other level that is searched whole
    fine: float  # of one window in the finer levels


class Pace(Gaps, Enum):
    EXPECTING = Gaps(0, 0.19, 0.9)
    HUNTING = Gaps(0, 0.12, 0.12)
    FOLLOWING = Gaps(0.45, 0.9, 1.5)
    MOPPING_UP = Gaps(0, 0, 0)


class Search:
    def __init__(self, locator: Locator, width: int, height: int, finest: int) -> None:
        self._locator, self._size = locator, (width, height)
        every = windows(width, height, finest, most=_COARSE)
        self._coarse = {w.level for w in every if max(width, height) >> w.level <= _COARSE}
        self._usual = min(self._coarse, default=0)
        self._change = dict.fromkeys(every, 1.0)  # what has moved in each since it was searched
        self._searched_at: dict[int | None, float] = {}  # by level, with None for all the fine ones
        self._followed_at = float("-inf")

    @property
    def finished(self) -> bool:
        return not any(self._change.values())

    def stir(self, changed: Array) -> None:
        for window in self._change:
            shares = (side * 2**window.level / self._size[i % 2] for i, side in enumerate(window.box))
            # The root lets a small change get its turn beside a large one.
            self._change[window] += (within(changed, *shares) * 4**window.level) ** 0.5

    def expect(self, size: float, t: float) -> None:
        """A card of this size is being followed, and the next will likely be held the same way."""
        levels = {window.level for window in self._change}
        self._usual = max((level for level in levels if size / 2**level >= _EASY_SIZE), default=min(levels))
        self._followed_at = t

    def _due(self, t: float, pace: Pace) -> list[Window]:
        if pace is Pace.HUNTING and t - self._followed_at < _HOPE:
            pace = Pace.EXPECTING
        due = []
        for window in sorted(filter(self._change.get, self._change), key=lambda w: -self._change[w]):
            usual, coarse = window.level == self._usual, window.level in self._coarse
            group = window.level if usual or coarse else None
            since = t - self._searched_at.get(group, float("-inf"))
            if since > (pace.usual if usual else pace.coarse if coarse else pace.fine):
                self._searched_at[group] = t
                due.append(window)
        return due

    def finds(self, pyramid: Pyramid, t: float, pace: Pace) -> list[Array]:
        """Poses worth a look in this frame, best first."""
        found = []
        for window in self._due(t, pace):
            self._change[window] = 0
            found += self._locator.find(pyramid, window.level, window.box, LEAST_SCORE)
        return [pose for _, pose in sorted(found, key=lambda find: -find[0])]
