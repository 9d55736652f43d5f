"""A page says what goes where. The sketch makes a scene's nodes of it, and keeps what each key does."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.pages import faces, theme
from companion.pages.box import Box
from companion.pages.scene import (
    Align,
    Face,
    Field,
    Flight,
    Flip,
    Glide,
    Key,
    Lines,
    Node,
    Panel,
    Picture,
    Stroke,
    Text,
    Words,
)
from companion.pages.scene import Card as CardNode
from companion.pages.theme import Colour, Look, Size
from companion.referee.cards import Card

Tap = Callable[[], object]
_RADIUS = 9
_CHIP = 22
_CHIP_FLIGHTS = (0.4, 0.56, 0.72)  # seconds that each of a few chips takes


class Choice(NamedTuple):
    label: str
    tap: Tap | None  # None greys the key
    look: Look = theme.PLAIN
    name: str = ""


@dataclass
class Entry:
    """A page's side of a field."""

    text: str = ""  # as typed so far
    given: str = ""  # as the page last set it
    edition: int = 0
    focus: int = 0

    def set(self, text: str) -> None:
        self.text = self.given = text
        self.edition += 1

    def take_keyboard(self) -> None:
        self.focus += 1


class Offered(NamedTuple):
    """What a key does, or the Enter key in a field."""

    tap: Tap
    repeats: bool = False  # it takes a quick second touch


class Sketch:
    def __init__(self, upright: bool, animate: bool) -> None:
        self.upright, self._animate = upright, animate
        self.nodes: list[Node] = []
        self.offered: dict[str, Offered] = {}
        self.entries: dict[str, Entry] = {}
        self._counts: Counter[str] = Counter()

    def _name(self, kind: str, name: str) -> str:
        """A name that is used again gets a number."""
        whole = f"{kind} {name}"
        self._counts[whole] += 1
        return f"{whole} #{self._counts[whole]}" if self._counts[whole] > 1 else whole

    def panel(
        self,
        box: Box,
        look: Look,
        text: str = "",
        size: int = Size.BODY,
        *,
        align: Align = "center",
        bold: bool = True,
        radius: float = _RADIUS,
        name: str = "",
        glide: bool = False,
    ) -> None:
        words = Words(text, size, look.ink, bold, align) if text else None
        motion = Glide() if glide and self._animate else None
        name = self._name("panel", name or text)
        self.nodes.append(
            Panel(name=name, box=box, motion=motion, fill=look.fill, rim=look.rim, radius=radius, words=words)
        )

    def text(
        self,
        box: Box,
        text: str,
        size: int = Size.BODY,
        ink: Colour = theme.CHALK,
        *,
        align: Align = "center",
        bold: bool = True,
        name: str = "",
    ) -> None:
        if text:
            words = Words(text, size, ink, bold, align)
            self.nodes.append(Text(name=self._name("text", name or text), box=box, words=words))

    def key(
        self,
        box: Box,
        text: str,
        tap: Tap | None,
        look: Look = theme.PLAIN,
        size: int = Size.BODY,
        *,
        name: str = "",
        repeats: bool = False,
        align: Align = "center",
    ) -> None:
        """With no `tap` it is greyed. Only a key that `repeats` takes a quick second touch."""
        if tap is None:
            if look != theme.UNSEEN:
                self.panel(box, theme.QUIET, text, size, align=align, name=name)
            return
        words = Words(text, size, look.ink, align=align) if text else None
        name = self._name("key", name or text)
        self.nodes.append(Key(name=name, box=box, fill=look.fill, rim=look.rim, radius=_RADIUS, words=words))
        self.offered[name] = Offered(tap, repeats)

    def keys(self, box: Box, choices: Sequence[Choice], size: int = Size.BODY) -> None:
        """A row of them."""
        for cell, choice in zip(box.columns(len(choices)), choices, strict=True):
            self.key(cell, choice.label, choice.tap, choice.look, size, name=choice.name)

    def face(self, box: Box, face: Face, side: str, name: str) -> None:
        """Anything shaped like a card. It turns over when `side` changes."""
        motion = Flip() if self._animate else None
        self.nodes.append(
            CardNode(name=self._name("card", name), box=box, motion=motion, side=side, face=face)
        )

    def card(self, box: Box, card: Card | None, name: str, tap: Tap | None = None) -> None:
        """As large as fits. None is a back."""
        shape = box.card()
        if card is None:
            self.face(shape, faces.back(shape.w), "face down", name)
        else:
            draw = faces.small_face if shape.h < faces.SMALL else faces.full_face
            self.face(shape, draw(card), card.pretty, name)
        self.key(box, "", tap, theme.UNSEEN, name=name)

    def picture(self, box: Box, edition: float) -> None:
        self.nodes.append(Picture(name=self._name("picture", "camera"), box=box, edition=edition))

    def lines(self, box: Box, strokes: Sequence[Stroke], name: str) -> None:
        self.nodes.append(Lines(name=self._name("lines", name), box=box, strokes=tuple(strokes)))

    def field(self, box: Box, hint: str, entry: Entry, enter: Tap, secret: bool = False) -> None:
        name = self._name("field", hint)
        self.nodes.append(
            Field(
                name=name,
                box=box,
                hint=hint,
                secret=secret,
                text=entry.given,
                edition=entry.edition,
                focus=entry.focus,
            )
        )
        self.entries[name], self.offered[name] = entry, Offered(enter, repeats=True)

    def chips(self, start: Box, end: Box, colour: Colour, name: str) -> None:
        """Send a few across the table, once for each new `name`."""
        for seconds in _CHIP_FLIGHTS if self._animate else ():
            self.nodes.append(
                Panel(
                    name=self._name("chip", name),
                    box=end.centred(_CHIP, _CHIP),
                    motion=Flight(start.centred(_CHIP, _CHIP), seconds),
                    fill=colour,
                    rim=theme.CHALK,
                    radius=_CHIP / 2,
                    words=None,
                )
            )
