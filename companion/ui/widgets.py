"""A widget for each simple kind of node. Each repaints only when its node changes."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from kivy.animation import Animation
from kivy.graphics import Color, Line, Rectangle, RoundedRectangle
from kivy.uix.widget import Widget

from companion.pages import scene, theme
from companion.ui import lettering

N = TypeVar("N", bound=scene.Node)
Pixels = tuple[float, float, float, float]  # x, y, width and height, from the bottom left
_GLIDE = 0.35  # seconds
_RIM = 1.2
_ROUND = 40  # pixels of radius past which a corner needs more segments
_PRESSED = 0.7  # opacity
_ALIGN = {"left": 0, "center": 0.5, "right": 1}


class Painted(Widget, Generic[N]):
    def __init__(self) -> None:
        super().__init__(size_hint=(None, None))
        self.node: N | None = None
        self.scale = 1.0
        self._goal: Pixels | None = None
        self.fbind("pos", lambda *_: self.repaint())

    def show(self, node: N, pixels: Pixels, scale: float) -> None:
        if (node, pixels, scale) == (self.node, self._goal, self.scale):
            return
        glides = isinstance(node.motion, scene.Glide) and self._goal is not None
        self.node = None  # so that moving it does not paint the old one
        self._goal, self.scale, self.size = pixels, scale, pixels[2:]
        Animation.cancel_all(self, "pos")
        if glides:
            Animation(pos=pixels[:2], d=_GLIDE, t="out_quad").start(self)
        else:
            self.pos = pixels[:2]
        self.node = node
        self.repaint()

    def repaint(self) -> None:
        if self.node:
            self.canvas.clear()
            with self.canvas:
                self.paint(self.node)

    def paint(self, node: N) -> None:
        raise NotImplementedError


class Tile(Painted[scene.Text | scene.Panel]):
    """A fill, some words, or both."""

    lettered: lettering.Lettering | None = None
    words_box: Pixels = (0, 0, 0, 0)

    def paint(self, node: scene.Text | scene.Panel) -> None:
        self.lettered, pad = None, 0.0
        if isinstance(node, scene.Panel):
            self._paint_panel(node)
            pad = min(theme.PAD, node.box.w / 10) if node.fill != theme.CLEAR else 0
        if node.words:
            self._paint_words(node.words, pad)

    def _paint_panel(self, panel: scene.Panel) -> None:
        radius = min(panel.radius * self.scale, self.width / 2, self.height / 2)
        if panel.fill != theme.CLEAR:
            Color(*panel.fill)
            RoundedRectangle(
                pos=self.pos, size=self.size, radius=[radius], segments=8 if radius < _ROUND else 20
            )
        if panel.rim != theme.CLEAR:
            Color(*panel.rim)
            edge = _RIM * self.scale
            frame = (self.x + edge, self.y + edge, self.width - 2 * edge, self.height - 2 * edge)
            Line(rounded_rectangle=(*frame, radius - edge, 10), width=edge * _RIM)

    def _paint_words(self, words: scene.Words, pad: float) -> None:
        width, height = round(self.width / self.scale - 2 * pad, 1), round(self.height / self.scale, 1)
        self.lettered = lettering.fit(
            words.text, words.size, width, height, self.scale, words.bold, words.align
        )
        texture = self.lettered.label.texture
        spare = self.width - texture.width - 2 * pad * self.scale
        x = self.x + pad * self.scale + spare * _ALIGN[words.align]
        self.words_box = (round(x), round(self.center_y - texture.height / 2), texture.width, texture.height)
        Color(*words.ink)
        Rectangle(texture=texture, pos=self.words_box[:2], size=texture.size)


class Key(Tile):
    """A tile that acts when a finger lifts from it, so a brush that slides off does nothing."""

    def __init__(self, tapped: Callable[[str, tuple[float, float]], None]) -> None:
        super().__init__()
        self._tapped = tapped

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos) or getattr(touch, "button", "left") not in ("left", None):
            return False
        touch.grab(self)
        self.opacity = _PRESSED
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        self.opacity = 1
        if self.node and self.parent and self.collide_point(*touch.pos):
            self._tapped(self.node.name, touch.pos)
        return True


class Drawing(Painted[scene.Lines]):
    def paint(self, node: scene.Lines) -> None:
        for stroke in node.strokes:
            Color(*stroke.ink)
            points = [(self.x + x * self.width, self.top - y * self.height) for x, y in stroke.points]
            Line(points=points, width=stroke.width * self.scale, joint="round")
