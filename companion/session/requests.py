"""What each camera is asked for. The table's is always asked, whatever the game wants just now."""

from collections.abc import Sequence
from dataclasses import replace

from companion.referee.game import CardsWanted, Game
from companion.session.card_filter.request import Request
from companion.session.shown import Origin, Shown

_UNWANTED = CardsWanted(1, secret=True)


def for_table(game: Game, hands: Sequence[Shown], subject: object) -> Request | None:
    """`hands` are those of this round that wait already."""
    if game.over:
        return None
    wanted = game.want_for(subject)
    want = wanted or replace(_UNWANTED, ignored=game.in_play)
    hand_size = game.hand_size if game.under_way and want.count == 1 else want.count
    if hand_size == 1:
        return Request(
            want, is_early=wanted is None or bool(want.taken) or (want.secret and not game.under_way)
        )
    served = frozenset(hand.owner for hand in hands if hand.owner is not None and hand.is_whole)
    owners = want.owners or game.seats.playing
    return Request(
        want,
        is_early=want.count == 1,
        hand_size=hand_size,
        owners=tuple(owner for owner in owners if owner not in served),
        served=served,
        hands_due=len(owners) - sum(hand.is_whole for hand in hands),
    )


def for_phone(game: Game, hands: Sequence[Shown], table: Request | None, player: int) -> Request | None:
    """A player is asked for their hand until it is surely in: where a hand lies is only a guess."""
    want = game.want()
    if not (want and table):
        return None
    if not want.owners:
        return replace(table, hand_size=want.count) if want.shown_by == player else None
    sure = [hand.owner for hand in hands if hand.origin is not Origin.PLACE and len(hand.cards) == want.count]
    return table if player in want.owners and player not in sure else None
