"""Ending a showdown. The table says who won, and the hands whose owners are known go on record."""

from collections.abc import Collection, Mapping

from companion.referee.actions import Action
from companion.referee.cards import Card
from companion.referee.jacks.actions import FixHand, PickWinner, Show, ShowKitty
from companion.referee.jacks.game import JacksGame
from companion.referee.jacks.hand import KITTY

Hands = Mapping[int, tuple[Card, ...]]


def _names(game: JacksGame, winners: Collection[int]) -> tuple[str, ...]:
    """None means the kitty."""
    return tuple(game.called(winner) for winner in winners if winner != KITTY)


def recording(
    game: JacksGame, number: int, owner: int, cards: tuple[Card, ...], winners: Collection[int]
) -> FixHand:
    """The action that puts a hand on record, and names the winners whatever the cards say."""
    names = _names(game, winners)
    if owner == KITTY:
        return FixHand(number, kitty=cards, winners=names)
    return FixHand(number, player=game.called(owner), cards=cards, winners=names)


def _showing(game: JacksGame, owner: int, cards: tuple[Card, ...]) -> Action:
    if owner != KITTY:
        return Show(game.called(owner), cards)
    return ShowKitty(cards) if game.can(ShowKitty(cards)) else FixHand(game.number, kitty=cards)


def paying(game: JacksGame, hands: Hands, winners: Collection[int]) -> tuple[Action, ...]:
    """The actions that pay these winners. A hand that repeats a card of a winner's is left off the record."""
    actions: tuple[Action, ...] = ()
    for owner in sorted(hands, key=lambda owner: (owner == KITTY, owner not in winners)):
        show = _showing(game, owner, hands[owner])
        if not game.can(show):
            continue
        after = game.play(show)
        if after.hand is None:  # it was the last hand, so the cards have picked a winner
            agrees = set(after.hands[-1].winners) == set(winners)
            return (*actions, show if agrees else recording(game, game.number, owner, hands[owner], winners))
        game, actions = after, (*actions, show)
    names = _names(game, winners)
    return (*actions, PickWinner(names, kitty=not names))
