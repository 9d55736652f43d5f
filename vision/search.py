"""Shares the locator's time out over a video: a window or two a frame, where things have moved."""

from vision.crop import Array, Pyramid
from vision.motion import within
from vision.networks import Locator
from vision.windows import Window, windows

LEAST_SCORE = 0.15
_COARSE = 400  # levels no longer than this are searched whole
# Seconds between looks at the coarse levels, and at one finer window.
_HUNTING = (0.0, 0.12)
_FOLLOWING = (0.3, 0.45)


class Search:
    def __init__(self, locator: Locator, width: int, height: int, finest: int) -> None:
        self._locator, self._size = locator, (width, height)
        every = windows(width, height, finest, most=_COARSE)
        self._coarse = [w for w in every if max(width, height) >> w.level <= _COARSE]
        self._change = dict.fromkeys(every, 1.0)  # what has moved in each since it was searched
        self._coarse_at = self._fine_at = float("-inf")

    @property
    def finished(self) -> bool:
        return not any(self._change.values())

    def stir(self, changed: Array) -> None:
        for window in self._change:
            shares = (side * 2**window.level / self._size[i % 2] for i, side in enumerate(window.box))
            # The root lets a small change get its turn beside a large one.
            self._change[window] += (within(changed, *shares) * 4**window.level) ** 0.5

    def _due(self, t: float, following: bool, still: bool) -> list[Window]:
        coarse_gap, fine_gap = _FOLLOWING if following and not still else _HUNTING
        due = []
        if t - self._coarse_at >= coarse_gap:
            due = [window for window in self._coarse if self._change[window]]
            self._coarse_at = t if due else self._coarse_at
        fine = [w for w, change in self._change.items() if change and w not in self._coarse]
        if fine and (t - self._fine_at >= fine_gap or (still and not due)):
            due.append(max(fine, key=self._change.__getitem__))
            self._fine_at = t
        return due

    def finds(self, pyramid: Pyramid, t: float, following: bool, still: bool) -> list[Array]:
        """Poses worth a look in this frame, best first."""
        found = []
        for window in self._due(t, following, still):
            self._change[window] = 0
            found += self._locator.find(pyramid, window.level, window.box, LEAST_SCORE)
        return [pose for _, pose in sorted(found, key=lambda find: -find[0])]
