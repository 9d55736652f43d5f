"""One picture that shows how to hold a card, and a chance to try it."""

from companion.host import CameraUse
from companion.pages import sounds, theme
from companion.pages.box import Box
from companion.pages.device import Device
from companion.pages.kind import Catalogue
from companion.pages.page import Sheet
from companion.pages.scene import Stroke
from companion.pages.sketch import Sketch
from companion.pages.theme import Look, Size
from companion.referee.cards import parse_card
from vision.sight import Mode, Sight

_HOLD = "Hold each card a forearm from the tablet, corners clear, until it chimes."
_FLIP = "Point the camera down at the table, and flip each card under it.\n\nCards may stay there."
_SKIN = Look((0.85, 0.63, 0.48, 1), theme.INK)
_PICTURE = (440, 280)
_SIGHT_LINES = (((0.19, 0.2), (0.64, 0.07)), ((0.19, 0.2), (0.64, 0.68)))
_RULER = (
    ((0.19, 0.86), (0.19, 0.92)),
    ((0.19, 0.89), (0.38, 0.89)),
    ((0.58, 0.89), (0.77, 0.89)),
    ((0.77, 0.86), (0.77, 0.92)),
)


def _holding_a_card(sketch: Sketch, frame: Box) -> None:
    def part(x: float, y: float, w: float, h: float) -> Box:
        return Box(frame.x + x, frame.y + y, w, h)

    tablet, screen, lens = part(20, 40, 128, 180), part(32, 70, 104, 138), part(77, 49, 14, 14)
    hand, card, thumb = part(262, 176, 84, 58), part(282, 20, 120, 170), part(296, 150, 30, 66)
    sketch.panel(tablet, Look(theme.NIGHT, theme.CHALK, theme.DIM), radius=14)
    sketch.panel(screen, Look(theme.LAMP, theme.INK), "Show\nthe card", Size.LEAD, radius=4)
    strokes = [Stroke(theme.GOLD, 1, line) for line in _SIGHT_LINES]
    strokes += [Stroke(theme.CHALK, 1, line) for line in _RULER]
    sketch.lines(frame, strokes, "distance")
    sketch.panel(lens, theme.NEXT, radius=7)
    sketch.panel(hand, _SKIN, radius=26)
    sketch.card(card, parse_card("7H"), "held")
    sketch.panel(thumb, _SKIN, radius=15)
    sketch.text(part(172, 234, 80, 30), "30 cm", Size.LARGE)


class HowTo(Sheet):
    title = "Show it a card"

    def __init__(self, device: Device, games: Catalogue) -> None:
        super().__init__(device)
        self._tips = [kind.camera_tip for kind in games if kind.camera_tip]
        self._read = False

    @property
    def camera_use(self) -> CameraUse:
        return CameraUse.TRIAL

    def see(self, sight: Sight) -> bool:
        # It never says which card: a keen dealer may already be holding the first secret one.
        if sight.new:
            self._read = True
            self.device.speak([sounds.CHIME])
        return bool(sight.new)

    def body(self, sketch: Sketch, box: Box) -> None:
        go, box = box.bottom(theme.MAIN_KEY)
        label = "That read well. Play!" if self._read else "Play"
        sketch.key(go, label, self.device.back, theme.NEXT, Size.BIG, name="Play")
        art, words = box.split((1.5, 1), sketch.upright)
        sketch.panel(art, theme.TABLE)
        held = self.settings.mounting.mode == Mode.SHOWN
        advice = "\n\n".join([_HOLD, *self._tips]) if held else _FLIP
        sketch.text(words.inset(10), advice, Size.LEAD, align="left", bold=False)
        _holding_a_card(sketch, art.centred(*_PICTURE))
