"""The chime and the spoken calls. With no sound device, both are silently skipped."""

from collections import deque
from collections.abc import Sequence
from functools import cache
from typing import Any

from kivy.clock import Clock

from companion.ui import HERE


@cache
def load(call: str) -> Any:
    from kivy.core.audio import SoundLoader

    path = HERE / "sounds" / f"{call.replace(' ', '-')}.ogg"
    return SoundLoader.load(str(path)) if path.exists() else None


class Voice:
    def __init__(self) -> None:
        self.said: deque[str] = deque(maxlen=20)
        self._queue: deque[str] = deque()
        self._playing: Any = None

    def say(self, calls: Sequence[str]) -> None:
        """New calls cut off old ones: by then the table has moved on."""
        if calls:
            self.hush()
            self.said += calls
            self._queue += calls
            Clock.schedule_once(self._next)

    def hush(self) -> None:
        Clock.unschedule(self._next)
        self._queue.clear()
        if self._playing:
            self._playing.stop()

    def _next(self, _: float) -> None:
        self._playing = load(self._queue.popleft())
        if self._playing:
            self._playing.play()
        if self._queue:
            Clock.schedule_once(self._next, (self._playing.length if self._playing else 0) + 0.05)
