"""Playing cards and piles, drawn to look like the ones on the table."""

from typing import Any

from kivy.animation import Animation
from kivy.graphics import Color, Line, PopMatrix, PushMatrix, Rectangle, RoundedRectangle, Scale
from kivy.properties import NumericProperty

from companion.referee.cards import SUITS, SYMBOLS, Card, rank_text
from companion.ui import theme
from companion.ui.lettering import glyph
from companion.ui.theme import Colour
from companion.ui.widgets import Painted
from vision.deck import PIPS

_COURTS = {"J": "♞", "Q": "♛", "K": "♚"}
_SMALL = 84  # layout units; below this, pips would be specks


class Flipping(Painted):
    """Turns over when its first shown value changes. The new side is what is there throughout."""

    turned = NumericProperty(1.0)
    _squeeze: Any = None

    def flip(self) -> None:
        Animation.cancel_all(self, "turned")
        self.turned = 0.05
        Animation(turned=1.0, d=0.22, t="out_quad").start(self)

    def on_turned(self, _: object, share: float) -> None:
        if self._squeeze:
            self._squeeze.x = share

    def paint(self, *shows: Any) -> None:
        PushMatrix()
        self._squeeze = Scale(self.turned, 1, 1, origin=self.center)
        self.side(*shows)
        PopMatrix()

    def side(self, *shows: Any) -> None:
        raise NotImplementedError

    def stock(self, fill: Colour, margin: float = 0) -> None:
        Color(*fill)
        size = (self.width - 2 * margin, self.height - 2 * margin)
        RoundedRectangle(
            pos=(self.x + margin, self.y + margin), size=size, radius=[min(size) * 0.08], segments=6
        )

    def print(
        self, text: str, x: float, y: float, tall: float, upside_down: bool = False, widest: float = 1
    ) -> None:
        """`x`, `y` (down) and `tall` are shares of the card."""
        texture = glyph(text, tall * self.height)
        height = tall * self.height * 1.17
        width = min(texture.width * height / texture.height, widest * self.width)
        if upside_down:
            width, height = -width, -height
        corner = (self.x + x * self.width - width / 2, self.top - y * self.height - height / 2)
        Rectangle(texture=texture, pos=corner, size=(width, height))

    def frame(self, across: float, down: float) -> None:
        size = (self.width * (1 - 2 * across), self.height * (1 - 2 * down))
        Line(rectangle=(self.x + self.width * across, self.y + self.height * down, *size))


class CardFace(Flipping):
    """Shows a card, or a back for None."""

    def side(self, *shows: Any) -> None:
        card: Card | None = shows[0]
        self.stock(theme.PAPER)
        if card is None:
            self.stock(theme.BACK, self.width * 0.06)
            Color(*theme.GOLD[:3], 0.55)
            self.frame(0.13, 0.1)
            for row in range(5):
                for x in (0.28, 0.5, 0.72)[row % 2 :: 2]:
                    self.print("♦", x, 0.22 + 0.14 * row, 0.17)
            return
        rank, suit = rank_text(card.rank), SYMBOLS[card.suit]
        Color(*theme.suit_ink(card.suit))
        if self.height / self.scale < _SMALL:
            self.print(rank, 0.5, 0.28, 0.48, widest=0.85)
            self.print(suit, 0.5, 0.71, 0.5)
            return
        for x, y, turned in ((0.15, 0.11, False), (0.85, 0.89, True)):
            self.print(rank, x, y, 0.19, turned, widest=0.23)
            self.print(suit, x, y + (-0.14 if turned else 0.14), 0.14, turned)
        if rank in _COURTS:
            self.frame(0.3, 0.12)
            self.print(_COURTS[rank], 0.5, 0.34, 0.3)
            self.print(_COURTS[rank], 0.5, 0.66, 0.3, True)
        for x, y in PIPS.get(rank, ()):
            self.print(suit, 0.5 + x * 0.135, 0.5 + y * 0.28, 0.46 if rank == "A" else 0.15, y > 0)


class Pile(Flipping):
    """Shows: whether it is closed, its rank, the suits that are out, and whether it is unlikely."""

    def side(self, *shows: Any) -> None:
        closed, rank, out, unlikely = shows
        if closed:
            self.stock(theme.FAINT)
            self.stock(theme.BACK, 3 * self.scale)
            Color(*theme.CHALK)
            self.print(rank_text(rank), 0.5, 0.38, 0.36)
            self.print("CLOSED", 0.5, 0.74, 0.17, widest=0.8)
            return
        self.stock(theme.SLATE if unlikely else theme.PAPER)
        Color(*(theme.CHALK if unlikely else theme.INK))
        self.print(rank_text(rank), 0.5, 0.38, 0.52, widest=0.8)
        tall = min(0.3, self.width / self.height * 0.28)
        for place, suit in enumerate(SUITS):
            inks = (
                (theme.CORAL if suit in "HD" else theme.CHALK, theme.DIM)
                if unlikely
                else (theme.suit_ink(suit), theme.GREY)
            )
            Color(*inks[suit not in out])
            self.print(SYMBOLS[suit] if suit in out else "·", 0.17 + 0.22 * place, 0.79, tall)
