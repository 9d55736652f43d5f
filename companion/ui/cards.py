"""The widget for anything shaped like a card."""

from typing import Any

from kivy.animation import Animation
from kivy.graphics import Color, Line, PopMatrix, PushMatrix, Rectangle, RoundedRectangle, Scale
from kivy.properties import NumericProperty

from companion.pages import scene, theme
from companion.pages.theme import Colour
from companion.ui.lettering import glyph
from companion.ui.widgets import Painted, Pixels

_FLIP, _EDGE_ON = 0.22, 0.05  # seconds, and the share of its width that a card starts from
_CORNER = 0.08  # of the shorter side
_LINE_HEIGHT = 1.17  # of a glyph's texture, over its size


class CardFace(Painted[scene.Card]):
    """While it turns over, the new side is what is there throughout."""

    turned = NumericProperty(1.0)
    _squeeze: Any = None

    def show(self, node: scene.Card, pixels: Pixels, scale: float) -> None:
        if isinstance(node.motion, scene.Flip) and self.node and self.node.side != node.side:
            Animation.cancel_all(self, "turned")
            self.turned = _EDGE_ON
            Animation(turned=1.0, d=_FLIP, t="out_quad").start(self)
        super().show(node, pixels, scale)

    def on_turned(self, _: object, share: float) -> None:
        if self._squeeze:
            self._squeeze.x = share

    def paint(self, node: scene.Card) -> None:
        face = node.face
        PushMatrix()
        self._squeeze = Scale(self.turned, 1, 1, origin=self.center)
        self._fill(face.stock, margin=0)
        if face.inlay != theme.CLEAR:
            self._fill(face.inlay, face.border * self.scale)
        if face.frame != theme.CLEAR:
            across, down = face.frame_inset[0] * self.width, face.frame_inset[1] * self.height
            Color(*face.frame)
            Line(rectangle=(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down))
        for mark in face.marks:
            self._print(mark)
        PopMatrix()

    def _fill(self, fill: Colour, margin: float) -> None:
        Color(*fill)
        size = (self.width - 2 * margin, self.height - 2 * margin)
        RoundedRectangle(
            pos=(self.x + margin, self.y + margin), size=size, radius=[min(size) * _CORNER], segments=6
        )

    def _print(self, mark: scene.Mark) -> None:
        texture = glyph(mark.glyph, mark.tall * self.height)
        height = mark.tall * self.height * _LINE_HEIGHT
        width = min(texture.width * height / texture.height, mark.widest * self.width)
        if mark.upside_down:
            width, height = -width, -height
        corner = (self.x + mark.x * self.width - width / 2, self.top - mark.y * self.height - height / 2)
        Color(*mark.ink)
        Rectangle(texture=texture, pos=corner, size=(width, height))
