"""One picture that shows how to hold a card, and a chance to try it."""

from typing import TYPE_CHECKING

from companion.referee.cards import parse_card
from companion.ui import theme
from companion.ui.box import Box
from companion.ui.page import Sheet
from companion.ui.stage import Stage
from companion.ui.theme import Look
from vision.sight import Sight

if TYPE_CHECKING:
    from companion.ui.app import Tableside

_SKIN = Look((0.85, 0.63, 0.48, 1), theme.INK)
_WORDS = {
    "shown": "Hold each card a forearm from the tablet, corners clear, until it chimes.\n\n"
    "Pass the tablet with the deck, or leave both with one person: "
    "it gives the hints, so nobody needs to look.",
    "table": "Point the camera down at the table, and flip each card under it.\n\nCards may stay there.",
}


class HowTo(Sheet):
    title = "Show it a card"
    wants_camera = True

    def __init__(self, app: "Tableside") -> None:
        super().__init__(app)
        self._read = False

    def see(self, sight: Sight) -> bool:
        # It never says which card: a keen dealer may already be holding the first secret one.
        if sight.new:
            self._read = True
            self.app.speak(["read"])
        return bool(sight.new)

    def body(self, stage: Stage, box: Box) -> None:
        go, box = box.bottom(60)
        stage.key(
            go, "That read well. Play!" if self._read else "Play", self.app.back, theme.NEXT, 28, name="Play"
        )
        art, words = (box.rows if stage.upright else box.columns)((1.5, 1))
        stage.tile(art, Look(theme.FELT, theme.CHALK))
        stage.text(words.inset(10), _WORDS[self.app.settings.mounting.mode], 20, align="left", bold=False)
        frame = art.centred(440, 280)

        def part(x: float, y: float, w: float, h: float) -> Box:
            return Box(frame.x + x, frame.y + y, w, h)

        sight_lines = [[(0.19, 0.2), (0.64, y)] for y in (0.07, 0.68)]
        ruler = [
            [(0.19, 0.86), (0.19, 0.92)],
            [(0.19, 0.89), (0.38, 0.89)],
            [(0.58, 0.89), (0.77, 0.89)],
            [(0.77, 0.86), (0.77, 0.92)],
        ]
        stage.tile(part(20, 40, 128, 180), Look(theme.NIGHT, theme.CHALK, theme.DIM), radius=14)
        stage.tile(part(32, 70, 104, 138), Look(theme.LAMP, theme.INK), "Show\nthe card", 20, radius=4)
        stage.strokes(
            frame,
            [(theme.GOLD, 1, line) for line in sight_lines] + [(theme.CHALK, 1, line) for line in ruler],
        )
        stage.tile(part(77, 49, 14, 14), Look(theme.GOLD, theme.INK), radius=7)
        stage.tile(part(262, 176, 84, 58), _SKIN, radius=26)
        stage.card(part(282, 20, 120, 170), parse_card("7H"), "held")
        stage.tile(part(296, 150, 30, 66), _SKIN, radius=15)
        stage.text(part(172, 234, 80, 30), "30 cm", 24)
