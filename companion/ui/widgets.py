"""The few widgets that every page is made of. Each repaints only when what it shows changes."""

from collections.abc import Callable, Sequence
from typing import Any

from kivy.animation import Animation
from kivy.graphics import Color, Line, Rectangle, RoundedRectangle
from kivy.uix.widget import Widget

from companion.ui import lettering, theme
from companion.ui.theme import Colour, Look


class Painted(Widget):
    def __init__(self) -> None:
        super().__init__(size_hint=(None, None))
        self.scale = 1.0
        self.shows: tuple[Any, ...] = ()
        self.goal: tuple[float, ...] = ()
        self.fbind("pos", lambda *_: self.repaint())

    def show(
        self, pixels: tuple[float, ...], scale: float, shows: tuple[Any, ...], glide: bool = False
    ) -> None:
        if (pixels, scale, shows) == (self.goal, self.scale, self.shows):
            return
        placed, self.shows = bool(self.goal), ()
        self.goal, self.scale, self.size = pixels, scale, pixels[2:]
        Animation.cancel_all(self, "pos")
        if glide and placed:
            Animation(pos=pixels[:2], d=0.35, t="out_quad").start(self)
        else:
            self.pos = pixels[:2]
        self.shows = shows
        self.repaint()

    def repaint(self) -> None:
        if self.shows:
            self.canvas.clear()
            with self.canvas:
                self.paint(*self.shows)

    def paint(self, *shows: Any) -> None:
        raise NotImplementedError


class Tile(Painted):
    """A fill, some words, or both."""

    words: lettering.Lettering | None = None
    words_box = (0.0, 0.0, 0.0, 0.0)

    def paint(self, *shows: Any) -> None:
        self._paint(*shows)

    def _paint(self, text: str, look: Look, size: float, bold: bool, align: str, radius: float) -> None:
        self.text, self.look = text, look
        radius = min(radius * self.scale, self.width / 2, self.height / 2)
        if look.fill[3]:
            Color(*look.fill)
            RoundedRectangle(pos=self.pos, size=self.size, radius=[radius], segments=8 if radius < 40 else 20)
        if look.rim[3]:
            Color(*look.rim)
            edge = 1.2 * self.scale
            frame = (self.x + edge, self.y + edge, self.width - 2 * edge, self.height - 2 * edge)
            Line(rounded_rectangle=(*frame, radius - edge, 10), width=edge * 1.2)
        self.words = None
        if text:
            pad = min(8 if look.fill[3] else 0, self.width / self.scale / 10)
            room = (round(self.width / self.scale - 2 * pad, 1), round(self.height / self.scale, 1))
            self.words = lettering.fit(text, size, *room, self.scale, bold, align)
            texture = self.words.label.texture
            spare = self.width - texture.width - 2 * pad * self.scale
            x = self.x + pad * self.scale + spare * {"left": 0, "center": 0.5, "right": 1}[align]
            self.words_box = (round(x), round(self.center_y - texture.height / 2), *texture.size)
            Color(*look.ink)
            Rectangle(texture=texture, pos=self.words_box[:2], size=texture.size)


class Key(Tile):
    """A tile that acts when a finger lifts from it, so a brush that slides off does nothing."""

    on_tap: Callable[["Key", tuple[float, float]], None]
    name: str

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos) or getattr(touch, "button", "left") not in ("left", None):
            return False
        touch.grab(self)
        self.opacity = 0.7
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        self.opacity = 1
        if self.parent and self.collide_point(*touch.pos):
            self.on_tap(self, touch.pos)
        return True


class Picture(Painted):
    def paint(self, *shows: Any) -> None:
        texture = shows[0]
        zoom = min(self.width / texture.width, self.height / texture.height)
        width, height = texture.width * zoom, texture.height * zoom
        Color(1, 1, 1)
        Rectangle(
            texture=texture, pos=(self.center_x - width / 2, self.center_y - height / 2), size=(width, height)
        )


Stroke = tuple[Colour, float, Sequence[tuple[float, float]]]  # points are shares of the box, y down


class Drawing(Painted):
    def paint(self, *shows: Any) -> None:
        for colour, thickness, points in shows:
            Color(*colour)
            flat = [v for x, y in points for v in (self.x + x * self.width, self.top - y * self.height)]
            Line(points=flat, width=thickness * self.scale, joint="round")


def chip(scale: float, colour: Colour) -> Tile:
    tile = Tile()
    tile.show(
        (0, 0, 22 * scale, 22 * scale),
        scale,
        ("", Look(colour, theme.INK, theme.CHALK), 12, True, "center", 11),
    )
    return tile
