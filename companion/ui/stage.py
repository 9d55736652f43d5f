"""Pages say what should be where each time they draw. The stage keeps the widgets in step."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import dist
from typing import Any, TypeVar

from kivy.animation import Animation
from kivy.uix.widget import Widget

from companion.referee.cards import Card
from companion.ui import theme
from companion.ui.box import TOUCH, Box
from companion.ui.cards import CardFace, Flipping
from companion.ui.theme import Colour, Look
from companion.ui.widgets import Drawing, Key, Picture, Stroke, Tile, chip

W = TypeVar("W", bound=Widget)
Tap = Callable[[], object]
DOUBLE_TAP = 0.5  # seconds


class Stage(Widget):
    def __init__(self, clock: Callable[[], float], run: Callable[[Tap], None]) -> None:
        super().__init__()
        self.animate = True
        self.placed: dict[str, Any] = {}  # by name, back to front
        self._clock, self._run = clock, run
        self._before: dict[str, Any] = {}
        self._counts: Counter[str] = Counter()
        self._taps: dict[str, tuple[Tap, bool]] = {}
        self._last_tap = ("", (0.0, 0.0), float("-inf"))
        self._page: object = None
        self._flying = Widget()
        self.add_widget(self._flying)

    @property
    def upright(self) -> bool:
        return bool(self.height > self.width)

    @property
    def scale(self) -> float:
        """Pixels to a layout unit."""
        return max(float(min(max(self.size) / 800, min(self.size) / 480)), 0.1)

    def pixels(self, box: Box) -> tuple[float, ...]:
        x, y, w, h = (length * self.scale for length in box)
        return x, self.height - y - h, w, h

    @contextmanager
    def drawing(self, page: object) -> Iterator[Box]:
        """Whatever the page does not place again is taken away."""
        stale, self._before = (self.placed, {}) if page is not self._page else ({}, self.placed)
        if stale:
            self._flying.clear_widgets()
        self._page, self.placed, self._counts, self._taps = page, {}, Counter(), {}
        try:
            yield Box(0, 0, self.width / self.scale, self.height / self.scale)
        finally:
            self._restack([*stale.values(), *self._before.values()])

    def _restack(self, gone: list[Any]) -> None:
        for widget in gone:
            if getattr(widget, "focus", False):
                widget.focus = False
            Animation.cancel_all(widget)
            self.remove_widget(widget)
        for depth, widget in enumerate(reversed(self.placed.values()), 1):
            if depth >= len(self.children) or self.children[depth] is not widget:
                if widget.parent:
                    self.remove_widget(widget)
                self.add_widget(widget, depth)

    def place(self, make: Callable[[], W], name: str) -> W:
        """The widget of this name from last time, or a new one. A repeated name gets a number."""
        self._counts[name] += 1
        name += f" #{self._counts[name]}" * (self._counts[name] > 1)
        widget: W = self._before.pop(name, None) or make()
        self.placed[name], widget.name = widget, name
        return widget

    def tile(
        self,
        box: Box,
        look: Look,
        text: str = "",
        size: float = 18,
        *,
        align: str = "center",
        bold: bool = True,
        radius: float = 9,
        name: str = "",
        glide: bool = False,
    ) -> None:
        tile = self.place(Tile, f"tile {name or text}")
        tile.show(
            self.pixels(box), self.scale, (text, look, size, bold, align, radius), glide and self.animate
        )

    def text(
        self,
        box: Box,
        text: str,
        size: float = 18,
        ink: Colour = theme.CHALK,
        *,
        align: str = "center",
        bold: bool = True,
        name: str = "",
    ) -> None:
        self.tile(box, Look(theme.CLEAR, ink), text, size, align=align, bold=bold, name=name)

    def key(
        self,
        box: Box,
        text: str,
        tap: Tap | None,
        look: Look = theme.PLAIN,
        size: float = 18,
        *,
        name: str = "",
        repeats: bool = False,
        align: str = "center",
    ) -> None:
        """With no `tap` it is greyed. Only a key that `repeats` takes a quick second touch."""
        if tap is None:
            self.tile(box, theme.QUIET if look.fill[3] else look, text, size, align=align, name=name)
            return
        key = self.place(Key, f"key {name or text}")
        key.show(self.pixels(box), self.scale, (text, look, size, True, align, 9))
        key.on_tap, self._taps[key.name] = self._tapped, (tap, repeats)

    def _tapped(self, key: Key, place: tuple[float, float]) -> None:
        (name, last_place, when), now = self._last_tap, self._clock()
        tap, repeats = self._taps[key.name]
        # The first touch may have put another key under the finger, so the spot counts too.
        same = name == key.name or dist(place, last_place) < TOUCH / 2 * self.scale
        if same and now - when < DOUBLE_TAP and not (repeats and name == key.name):
            return
        self._last_tap = (key.name, place, now)
        self._run(tap)

    def flipping(self, kind: type[Flipping], box: Box, name: str, *shows: object) -> None:
        widget = self.place(kind, f"card {name}")
        if self.animate and widget.shows and widget.shows[0] != shows[0]:
            widget.flip()
        widget.show(self.pixels(box), self.scale, shows)

    def card(self, box: Box, card: Card | None, name: str, tap: Tap | None = None) -> None:
        self.flipping(CardFace, box.card(), name, card)
        if tap:
            self.key(box, "", tap, theme.UNSEEN, name=name)

    def picture(self, box: Box, texture: Any, edition: object = None) -> None:
        self.place(Picture, "picture").show(self.pixels(box), self.scale, (texture, edition))

    def strokes(self, box: Box, strokes: Sequence[Stroke]) -> None:
        self.place(Drawing, "drawing").show(self.pixels(box), self.scale, tuple(strokes))

    def slide(self, start: Box, end: Box, colour: Colour) -> None:
        """Send a few chips across the table. They take no touches."""
        for delay in (0, 0.08, 0.16) if self.animate else ():
            flying = chip(self.scale, colour)
            flying.pos = self.pixels(start.centred(22, 22))[:2]
            flight = Animation(pos=self.pixels(end.centred(22, 22))[:2], d=0.4 + delay * 2, t="in_out_quad")
            flight.bind(on_complete=lambda _, widget: self._flying.remove_widget(widget))
            self._flying.add_widget(flying)
            flight.start(flying)
