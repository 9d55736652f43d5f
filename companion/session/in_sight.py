"""The queue as the table may see it. Any card that may still be secret is face down."""

from collections.abc import Sequence

from companion.referee.game import Game
from companion.session.drawing import hands_of_round
from companion.session.public import InSight, Waiting
from companion.session.shown import Origin, Shown


def _in_sight(shown: Shown, is_face_up: bool) -> InSight:
    return InSight(
        number=shown.number,
        count=len(shown.cards),
        cards=shown.cards if is_face_up else (),
        owner=shown.owner,
        is_owner_sure=shown.origin in (Origin.TOLD, Origin.PHONE),
    )


def _may_be_named(game: Game, shown: Shown) -> bool:
    """Of an entry that is no hand of this round. In a round under way it may be part of someone's hand."""
    if shown.is_hand:
        return False
    want = game.want()
    is_secret = game.has_secrets or want is None or want.secret or bool(want.taken)
    return shown.is_public or not is_secret


def in_sight(game: Game, waiting: Sequence[Shown], settled: Sequence[Shown]) -> Waiting:
    want = game.want()
    hands = hands_of_round(waiting) if want and want.count > 1 else []
    # Someone who gives up takes their hand with them, unseen.
    still_in = [hand for hand in hands if want and (hand.owner in want.owners or hand.is_public)]
    return Waiting(
        hands=tuple(_in_sight(hand, hand.is_public) for hand in still_in),
        others=tuple(_in_sight(shown, _may_be_named(game, shown)) for shown in waiting if shown not in hands),
        is_table_ahead=any(shown.opens_a_round for shown in waiting),
        settled=tuple(_in_sight(shown, True) for shown in settled if shown.is_public),
    )
