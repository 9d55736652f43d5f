"""What the surfaces share whose referee is elsewhere: its answers come later, and its clock is real."""

import time
from abc import abstractmethod
from itertools import islice
from math import dist, inf
from typing import NamedTuple

from companion.pages.shell import device
from companion.pages.toolkit.box import TOUCH
from companion.pages.toolkit.scene import Point
from tests.drivers.driver import PAGE_TURNS, Condition, Driver

MOMENT = 0.02  # seconds
_WITH_A_MARGIN = 1.2  # since the camera may change the screen just before the answer does


class _Tapped(NamedTuple):
    key: str
    place: Point
    screen: object  # as it was just before


class LiveDriver(Driver):
    """It waits for each key to come, and never taps so soon that two taps would be taken for a double."""

    def __init__(self) -> None:
        self._last = _Tapped("", (inf, inf), None)
        self._answered_at: float | None = -inf  # when the last tap was seen to have been taken

    @property
    @abstractmethod
    def _screen(self) -> object:
        """Something that changes whenever the screen does."""

    def _await(self, condition: Condition) -> None:
        self.until(condition)

    def _await_answer(self) -> None:
        self._until(self._is_answered, f"a tap on {self._last.key!r} changed nothing")

    def _is_answered(self) -> bool:
        if self._answered_at is None and self._screen != self._last.screen:
            self._answered_at = time.monotonic()
        return self._answered_at is not None

    def _turn_to(self, name: str) -> None:
        def can_look() -> bool:
            is_answered, keys = self._is_answered(), self.keys
            return name in keys or (is_answered and any(turn in keys for turn in PAGE_TURNS))

        self._until(can_look, f"no key {name!r} came")
        super()._turn_to(name)

    def _touch_key(self, name: str) -> None:
        self._until(lambda: name in self.keys, f"no key {name!r} came")
        place = self.keys[name].center
        if name == self._last.key or dist(place, self._last.place) < TOUCH:
            taken_by = self._answered_at or time.monotonic()
            time.sleep(max(taken_by + device.DOUBLE_TAP * _WITH_A_MARGIN - time.monotonic(), 0))
        self._last, self._answered_at = _Tapped(name, place, self._screen), None
        super()._touch_key(name)

    def show(self, *cards: object) -> None:
        """Hold these cards up until the camera is shown something else."""
        held_still = islice(self._studio.show([str(card) for card in cards], 0.6), 3, 7)
        self.film(held_still)
