"""The check of a whole deck: which cards read, and which are slow to."""

from companion.host import CameraUse
from companion.pages import sounds, theme
from companion.pages.box import Box
from companion.pages.device import Device
from companion.pages.page import Sheet
from companion.pages.pickers import card_look, deck_cells
from companion.pages.sketch import Sketch
from companion.pages.theme import Look, Size
from companion.pages.words import joined
from companion.referee.cards import DECK, Card, parse_card
from vision.sight import Sight

SLOW = 0.6  # seconds to settle, past which a card is worth knowing about
_AGAIN_KEY = 120


class DeckCheck(Sheet):
    title = "Show each card in turn"

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self.took: dict[Card, float] = {}
        self._advice = ""

    @property
    def camera_use(self) -> CameraUse:
        return CameraUse.TRIAL

    def see(self, sight: Sight) -> bool:
        for sighting in sight.new:
            self.took[parse_card(sighting.card)] = sighting.took
        if sight.new:
            self.device.speak([sounds.CHIME])
        advice, self._advice = self._advice, sight.advice or ""
        return bool(sight.new) or advice != self._advice

    def _mark(self, card: Card) -> tuple[str, Look]:
        if card not in self.took:
            return "", theme.QUIET
        return ("slow", theme.NEXT) if self.took[card] > SLOW else ("✓", card_look(card))

    def body(self, sketch: Sketch, box: Box) -> None:
        row, box = box.bottom()
        again, tally = row.right(_AGAIN_KEY)
        slow = sum(took > SLOW for took in self.took.values())
        counts = f"{len(self.took)} read, {slow} slow, {len(DECK) - len(self.took)} missing"
        sketch.text(
            tally, joined(". ", counts, self.host.camera_trouble or self._advice), Size.LARGE, name="tally"
        )
        sketch.key(again, "Start again", self.took.clear)
        between = " " if sketch.upright else "\n"
        for card, cell in deck_cells(box, sketch.upright).items():
            mark, look = self._mark(card)
            sketch.panel(cell, look, card.pretty + between + mark, Size.LEAD, name=str(card))
