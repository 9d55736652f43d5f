"""Someone at the site, in any browser."""

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import islice
from math import dist, inf
from typing import Any

from companion.pages.shell.device import DOUBLE_TAP
from companion.pages.toolkit.box import TOUCH
from vision.arrays import Image
from vision.synthetic.clips import Studio

PATIENCE = 120  # seconds. Starting Python takes long on a busy machine
_JITTER = 0.25  # seconds by which a busy referee may be late in taking a tap
_WAIT = """async ([words, name, patience]) => {
    const text = () => document.body.textContent.replace(/\\s+/g, " ");
    const node = () => [...document.querySelectorAll("[data-name]")].find((one) => one.dataset.name === name);
    const until = performance.now() + patience * 1000;
    while (!(name ? node() : text().includes(words)) && performance.now() < until) {
        await new Promise((wake) => setTimeout(wake, 10));
    }
    const box = node()?.getBoundingClientRect();
    return [text(), box ? [box.x + box.width / 2, box.y + box.height / 2] : null];
}"""
_CHANGE = """async ([before, patience]) => {
    const until = performance.now() + patience * 1000;
    while (document.getElementById("stage").innerHTML === before && performance.now() < until) {
        await new Promise((wake) => setTimeout(wake, 10));
    }
}"""


class Visitor(ABC):
    def __init__(self, address: str) -> None:
        self.address, self._studio = address, Studio()
        self._last_key, self._tapped, self._tapped_at = "", (0.0, 0.0), -inf

    @abstractmethod
    def open(self) -> None:
        """Go to the site, or reload it."""

    @abstractmethod
    def run(self, function: str, argument: Any = None) -> Any:
        """A JavaScript function, in the page."""

    @abstractmethod
    def touch(self, x: float, y: float) -> None: ...

    @abstractmethod
    def enter(self, text: str) -> None:
        """Type into the page's field, and press Enter."""

    @abstractmethod
    def film(self, images: Sequence[Image]) -> None:
        """The camera sees these from now on, round and round."""

    @abstractmethod
    def resize(self, size: tuple[int, int]) -> None: ...

    @abstractmethod
    def screenshot(self) -> bytes: ...

    @abstractmethod
    def close(self) -> None: ...

    @property
    def text(self) -> str:
        return str(self.run(_WAIT, ["", "", 0])[0])

    def sees(self, words: str) -> None:
        text, _ = self.run(_WAIT, [words, "", PATIENCE])
        assert words in text, f"{words!r} never came, on {text!r}"

    def find(self, node: str) -> tuple[float, float]:
        """Waits for it, and gives its middle."""
        text, place = self.run(_WAIT, ["", node, PATIENCE])
        assert place, f"no {node!r} came, on {text!r}"
        return place[0], place[1]

    def tap(self, *keys: str) -> None:
        """It waits for each tap to show before the next, and pauses where two would be taken for a double."""
        before = None
        for key in keys:
            if before:
                self.run(_CHANGE, [before, PATIENCE])
            place = self.find(f"key {key}")
            if key == self._last_key or dist(place, self._tapped) < TOUCH:
                time.sleep(max(self._tapped_at + DOUBLE_TAP + _JITTER - time.monotonic(), 0))
            before = self.run("() => document.getElementById('stage').innerHTML")
            self.touch(*place)
            self._last_key, self._tapped, self._tapped_at = key, place, time.monotonic()

    def show(self, *cards: object) -> None:
        self.film(list(islice(self._studio.show([str(card) for card in cards], 0.6), 3, 7)))

    def set_up(self, game: str, names: Sequence[str]) -> None:
        """From the first screen. The last name deals."""
        self.tap(game)
        self.find("field Name")
        for name in names:
            self.enter(name)
            self.find(f"key seat {name}")
        self.tap(f"seat {names[-1]}", "Start")

    def start(self, game: str, names: Sequence[str]) -> None:
        """The first game on a device, which begins with how to hold a card."""
        self.set_up(game, names)
        self.sees("Prop the tablet up")
        self.tap("Play")
