"""The cards and hands that wait for the game, and what the table may do with each."""

from functools import partial
from typing import Any

from companion.pages.play.view import View
from companion.pages.shell.sheet import Sheet, listed
from companion.pages.toolkit import theme
from companion.pages.toolkit.box import Box
from companion.pages.toolkit.sketch import Choice, Sketch
from companion.pages.toolkit.theme import Size
from companion.session.public import InSight

_ROW, _TALLEST_ROW = 64, 84
_KEYS_SHARE = 0.5  # of a row's width


class WaitingPage(Sheet):
    title = "Shown, and not counted"
    notes_waiting = False

    def __init__(self, view: View[Any]) -> None:
        super().__init__(view.device)
        self._view = view

    def _then_leave(self, tap: "partial[None]") -> None:
        tap()
        if not self._view.session.waiting.others:
            self.device.back()

    def _keys(self, one: InSight) -> list[Choice]:
        session, number = self._view.session, one.number
        count = partial(self._then_leave, partial(session.allow, number))
        discard = partial(self._then_leave, partial(session.discard, number))
        # Counting the card that is being asked about could drop another, so its own question does that.
        can_count = one.count == 1 and number != session.watching.about
        return [
            *([Choice("Count it", count, name=f"count {number}")] if can_count else []),
            Choice("Discard", discard, name=f"discard {number}"),
        ]

    def body(self, sketch: Sketch, box: Box) -> None:
        waiting = self._view.session.waiting.others
        if not waiting:
            sketch.text(box, "Nothing is waiting", Size.BIG, theme.DIM)
        for row, one in listed(self, sketch, box, waiting, tall=_ROW, most=_TALLEST_ROW):
            keys, row = row.right(row.w * _KEYS_SHARE)
            sketch.keys(keys, self._keys(one))
            for place in range(one.count):
                cell, row = row.left(min(row.h * 0.7, row.w / (one.count - place)), theme.HAIR)
                sketch.card(cell, one.cards[place] if one.cards else None, f"waiting {one.number} {place}")
