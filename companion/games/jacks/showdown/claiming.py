"""The hands of the last showdown, once it is paid. Their owners can still claim them, for the awards."""

from functools import partial

from companion.games.jacks.showdown.mending import face
from companion.games.jacks.showdown.spread import spread
from companion.games.jacks.showdown.standing import ShownHand, shown_hand
from companion.games.jacks.view import JacksView
from companion.pages.shell.sheet import Sheet
from companion.pages.toolkit.box import Box
from companion.pages.toolkit.sketch import Choice, Sketch, Tap
from companion.referee.jacks.showdown import recording


def _last_hands(view: JacksView) -> list[ShownHand]:
    last = view.game.hands[-1]
    owners = {frozenset(cards): owner for owner, cards in last.shown.items()}
    hands = [shown_hand(one, last.piss, ()) for one in view.session.waiting.settled]
    return [
        hand._replace(owner=owners.get(frozenset(hand.cards)), is_owner_sure=True)
        for hand in hands
        if hand.strength
    ]


class LastShowdown(Sheet):
    title = "Tap a hand to claim it, for the awards"

    def __init__(self, view: JacksView) -> None:
        super().__init__(view.device)
        self._view = view

    def _claiming(self, hand: ShownHand) -> Tap | None:
        view, game, last = self._view, self._view.game, self._view.game.hands[-1]
        choices = []
        for owner in last.contenders:
            claim = recording(game, len(game.hands), owner, hand.cards, last.winners)
            if hand.owner is None and owner not in last.shown and game.can(claim):
                tap = partial(view.session.settle, [claim], {owner: hand.cards})
                choices.append(face(view, owner, tap, "owner"))
        return view.asking("Whose hand was it?", choices)

    def body(self, sketch: Sketch, box: Box) -> None:
        spread(
            sketch, box, self._view, _last_hands(self._view), self._view.game.hands[-1].piss, self._claiming
        )


def claim_key(view: JacksView) -> list[Choice]:
    """Empty unless the last hand was paid with some hands unclaimed."""
    if not view.game.hands or all(hand.owner is not None for hand in _last_hands(view)):
        return []
    page = partial(view.device.open, LastShowdown(view), lambda: len(view.game.hands))
    return [Choice("The other hands", page)]
