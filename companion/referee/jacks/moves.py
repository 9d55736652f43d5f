"""Which moves a hand allows, and what each does to it."""

from dataclasses import replace

from companion.referee.cards import Card
from companion.referee.errors import AlreadyPlayed, Malformed, OutOfTurn, Refused
from companion.referee.game import require_chips
from companion.referee.jacks.actions import (
    Bet,
    Call,
    Check,
    Concede,
    Declare,
    Draw,
    Fold,
    Move,
    PickWinner,
    Show,
    ShowKitty,
)
from companion.referee.jacks.hand import HAND, KITTY, Hand, Phase
from companion.referee.seats import Seats

_NOW = {"declare": "players are still declaring", "bet": "the betting is on", "show": "it is the showdown"}


def _require(hand: Hand, phase: Phase) -> None:
    if hand.phase != phase:
        raise OutOfTurn(f"not now: {_NOW[hand.phase]}")


def require_one_deck(hand: Hand) -> Hand:
    seen = {hand.piss}
    for cards in hand.shown.values():
        for card in cards:
            if card in seen:
                raise AlreadyPlayed(f"{card} cannot be in two places in one hand")
            seen.add(card)
    return hand


def four(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    if len(cards) != HAND:
        raise Malformed(f"a hand is four cards, not {len(cards)}")
    return cards


def dealt_in(hand: Hand, seats: Seats, name: str) -> int:
    if seats.id(name) not in hand.players:
        raise Refused(f"{name} was not dealt into this hand")
    return seats.id(name)


def _standing(hand: Hand, seats: Seats, name: str) -> int:
    player = dealt_in(hand, seats, name)
    if hand.part(player) not in hand.standing:
        raise Refused(f"{name} is not in this hand")
    return player


def _on_turn(hand: Hand, seats: Seats, name: str, phase: Phase) -> int:
    _require(hand, phase)
    player, due = dealt_in(hand, seats, name), hand.to_act
    if due is not None and player != due:
        raise OutOfTurn(f"it is {seats.names[due]}'s turn, not {name}'s")
    return player


def pick(hand: Hand, seats: Seats, names: tuple[str, ...]) -> Hand:
    """Name the winners. No names means the kitty."""
    if not names and not hand.rules.kitty:
        raise Refused("there is no kitty in this hand")
    if not hand.entered:
        raise Refused("nobody was in this hand")
    return replace(hand, picked=tuple(_standing(hand, seats, name) for name in names) or (KITTY,))


def require_bet(hand: Hand, total: int) -> None:
    require_chips(total)
    limit = hand.rules.bet_limit
    if limit is not None and total > limit:
        raise Refused(f"nobody may bet more than {limit:,} in a hand")


def _bet(hand: Hand, player: int, move: Move) -> Hand:
    level, total = hand.level, hand.part(player).bet
    match move:
        case Check() if total < level:
            raise Refused(f"there is a bet of {level} to call")
        case Call() if total == level:
            raise Refused("there is no bet to call")
        case Call():
            total = level
        case Bet(to=total):
            if total <= level:
                raise Refused(f"a bet must be to more than {level}")
            require_bet(hand, total)
    hand = hand.change(player, bet=total, acted=True, folded=isinstance(move, Fold))
    return replace(hand, last_to_act=hand.players.index(player))


def _draw(hand: Hand, player: int, count: int) -> Hand:
    if hand.phase == "declare" or any(part.acted or part.cards for part in hand.parts):
        raise OutOfTurn("the draw comes between declaring and betting")
    if hand.part(player).drew is not None:
        raise OutOfTurn("a player draws only once")
    limit = 4 if hand.rules.draw_limit is None else hand.rules.draw_limit
    if not 0 <= count <= limit:
        raise Refused(f"a player may draw 0 to {limit} cards, not {count}")
    return hand.change(player, drew=count)


def make(hand: Hand, seats: Seats, move: Move | ShowKitty | PickWinner) -> Hand:
    match move:
        case Declare(name, in_):
            return hand.change(_on_turn(hand, seats, name, "declare"), in_=in_)
        case Draw(name, count):
            return _draw(hand, _standing(hand, seats, name), count)
        case Check() | Bet() | Call() | Fold():
            return _bet(hand, _on_turn(hand, seats, move.player, "bet"), move)
    _require(hand, "show")
    match move:
        case Show(name, cards):
            player = _standing(hand, seats, name)
            if hand.part(player).cards:
                raise OutOfTurn(f"{name} has already shown")
            return require_one_deck(hand.change(player, cards=four(cards)))
        case Concede(name):
            return hand.change(_standing(hand, seats, name), folded=True, conceded=True)
        case ShowKitty(cards):
            if hand.to_show != [KITTY]:
                raise OutOfTurn("the kitty is shown last" if hand.rules.kitty else "there is no kitty")
            return require_one_deck(replace(hand, kitty=four(cards)))
        case PickWinner(players, kitty=False) if players:
            return pick(hand, seats, players)
        case PickWinner((), kitty=True):
            return pick(hand, seats, ())
    raise Malformed("the winner is either some players or the kitty")
