"""How a showdown stands: the hands in sight, which are best, and what a payment puts on record."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from companion.referee.cards import Card
from companion.referee.jacks.game import JacksGame
from companion.referee.jacks.hand import HAND, KITTY, Hand
from companion.referee.jacks.poker import Strength, strength
from companion.referee.jacks.showdown import paying
from companion.session.public import InSight, PublicSession


class ShownHand(NamedTuple):
    number: int | None  # in the queue. None for one that is on record already
    size: int  # how many of its cards have been read
    cards: tuple[Card, ...]  # none while it is face down
    owner: int | None
    is_owner_sure: bool
    strength: Strength | None  # None unless it is whole and face up


def shown_hand(one: InSight, piss: Card, contenders: Collection[int]) -> ShownHand:
    owner = one.owner if one.owner in contenders else None
    is_whole = len(one.cards) == HAND and piss not in one.cards
    made = strength(one.cards, piss) if is_whole else None
    return ShownHand(one.number, one.count, one.cards, owner, one.is_owner_sure and owner is not None, made)


def hands_in_sight(session: PublicSession, hand: Hand) -> list[ShownHand]:
    """In the order that they came, so that none moves when another is shown."""
    recorded = [
        ShownHand(None, HAND, cards, owner, True, strength(cards, hand.piss))
        for owner, cards in hand.shown.items()
        if owner in hand.contenders
    ]
    # A hand whose owner has given up is out of the running.
    still_in = [one for one in session.waiting.hands if one.owner in hand.to_show or not one.is_owner_sure]
    return [*recorded, *(shown_hand(one, hand.piss, hand.to_show) for one in still_in)]


def best_of(hands: Collection[ShownHand]) -> list[ShownHand]:
    """More than one if they tie. A tie goes to the kitty."""
    top = max((hand.strength for hand in hands if hand.strength), default=None)
    best = [hand for hand in hands if top and hand.strength == top]
    return [hand for hand in best if hand.owner == KITTY] or best


def in_two_hands(hands: Collection[ShownHand]) -> list[Card]:
    """Any such card has been misread in one of them."""
    counts = Counter(card for hand in hands for card in hand.cards)
    return [card for card, count in counts.items() if count > 1]


def likely_winners(hands: Collection[ShownHand], contenders: Collection[int]) -> set[int]:
    """The owners of the best hands, where they are known and no hand is still face down."""
    if any(not hand.cards for hand in hands):
        return set()
    best = best_of(hands)
    if KITTY in contenders and len(best) == len(contenders):  # all tie, so one of them is the kitty's
        return {KITTY}
    return {hand.owner for hand in best if hand.owner is not None}


def _owners(hands: Collection[ShownHand], winners: Collection[int]) -> dict[int, tuple[Card, ...]]:
    """The hands that the table has given an owner. By paying a player, it says that the best is theirs."""
    waiting = [hand for hand in hands if hand.number is not None and hand.strength]
    owned = {hand.owner: hand.cards for hand in waiting if hand.is_owner_sure and hand.owner is not None}
    best = [hand for hand in best_of(hands) if not hand.is_owner_sure]
    on_record = {hand.owner for hand in hands if hand.number is None}
    empty_handed = [winner for winner in winners if winner not in owned and winner not in on_record]
    if len(best) == len(empty_handed):
        by_place = {hand.owner: hand.cards for hand in best}
        if by_place.keys() == set(empty_handed):
            owned |= {winner: by_place[winner] for winner in empty_handed}
        elif len(best) == 1:  # of hands that tie, nobody has said which is whose
            owned[empty_handed[0]] = best[0].cards
    return owned


def pay(session: PublicSession, winners: Collection[int]) -> None:
    session.turn_over()
    game = session.game
    assert isinstance(game, JacksGame) and game.hand
    owned = _owners(hands_in_sight(session, game.hand), winners)
    session.settle(paying(game, owned, winners), owned)
