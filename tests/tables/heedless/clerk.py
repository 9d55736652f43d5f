"""Whoever sits by the tablet. They tap one key at a time, about a second apart, and sometimes twice."""

from collections import deque
from collections.abc import Callable, Iterator
from math import inf
from random import Random

from companion.pages.toolkit.scene import CardNode, Panel, Point, Text
from companion.referee.cards import DECK, Card
from tests.drivers.scenes import SceneDriver

Errand = Iterator[str]  # the names of keys. Each is asked for only as it is about to be tapped
_TO_REACT, _BETWEEN_KEYS, _BETWEEN_ANSWERS = (0.3, 1.5), (0.6, 1.4), 1.1  # seconds
_TWICE, _BOUNCE = 0.15, (0.2, 0.9)  # the chance of a second touch, and the seconds until it
_DEEPEST = 5  # pages, one over another
_BY_FACE = {card.pretty: card for card in DECK}


class Clerk:
    def __init__(self, driver: SceneDriver, rng: Random, touched: Callable[[str], None]) -> None:
        self._driver, self._rng, self._touched = driver, rng, touched
        self._errands: deque[tuple[float, Errand]] = deque()  # each with the time from which it is due
        self._free_at = -inf
        self._bounce: Point | None = None  # where the finger is about to land again

    def sees(self, key: str) -> bool:
        return key in self._driver.keys

    def words(self, node: str) -> str:
        """What a node of the scene says. Empty if there is none."""
        found = self._driver.nodes.get(node)
        return found.words.text if isinstance(found, Text | Panel) and found.words else ""

    def card(self, name: str) -> Card | None:
        """None if the scene has no such card, or has it face down."""
        node = self._driver.nodes.get(f"card {name}")
        return _BY_FACE.get(node.side) if isinstance(node, CardNode) else None

    def closing_pages(self) -> Errand:
        for _ in range(_DEEPEST):
            if self.sees("Back"):
                yield "Back"

    def send(self, errand: Errand) -> None:
        self._errands.append((self._driver.now + self._rng.uniform(*_TO_REACT), errand))

    def _touch(self, place: Point, note: str) -> None:
        self._driver.touch(*place, after=0)
        self._touched(note)

    def _tap(self, key: str) -> Point | None:
        """Gives where the key was, or None if it is not on the screen."""
        if not self.sees(key):
            self._touched(f"finds no {key}")
            return None
        place: Point = self._driver.keys[key].center
        self._touch(place, f"taps {key}")
        return place

    def _next_touch(self) -> None:
        if self._bounce:
            self._touch(self._bounce, "taps again")
            self._bounce = None
        elif (key := next(self._errands[0][1], None)) is None:
            self._errands.popleft()
            return
        elif (place := self._tap(key)) is None:
            self._errands.popleft()
        elif self._rng.random() < _TWICE:
            self._bounce = place
        self._free_at = self._driver.now + self._rng.uniform(*(_BOUNCE if self._bounce else _BETWEEN_KEYS))

    def work_until(self, end: float) -> None:
        """Make every touch that falls due by then. An errand whose key is not there is given up."""
        while self._errands:
            due = max(self._free_at, self._errands[0][0], self._driver.now)
            if due > end:
                return
            self._driver.now = due
            self._next_touch()

    def answer(self, errand: Errand) -> None:
        """Tap at a pause, with nothing else going on."""
        for key in errand:
            self._driver.now += _BETWEEN_ANSWERS
            if self._tap(key) is None:
                return
