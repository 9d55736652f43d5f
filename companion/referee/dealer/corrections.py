"""Correcting a turn. What the table says of one may also settle who played the turns around it."""

from collections.abc import Sequence
from dataclasses import replace

from companion.referee.dealer.actions import FixTurn, Quick
from companion.referee.dealer.roles import Doubt
from companion.referee.dealer.turn import Turn
from companion.referee.errors import Malformed, Refused
from companion.referee.seats import Seats


def _with_outcome(turn: Turn, fix: FixTurn) -> Turn:
    if fix.guesses is not None:
        if not 1 <= len(fix.guesses) <= 2:
            raise Malformed("a turn has one guess or two")
        return replace(turn, guesses=fix.guesses, changed_from=None, quick=None)
    if fix.how or fix.rank:
        quick = Quick(fix.how or "miss", fix.rank).checked()
        return replace(turn, guesses=(), changed_from=None, quick=quick)
    return turn


def _with_players(turn: Turn, seats: Seats, fix: FixTurn) -> Turn:
    dealer, guesser = (seats.id(name) if name else None for name in (fix.dealer, fix.guesser))
    if not {dealer, guesser} <= {None, *turn.circle}:
        raise Refused(f"only those who were playing can have dealt or guessed turn {fix.turn}")
    if left := turn.roles.told(dealer, guesser):
        return turn.with_roles(left)
    return replace(turn.with_roles(turn.roles.overruled(dealer, guesser, turn.circle)), follows=False)


def correct(turn: Turn, seats: Seats, fix: FixTurn) -> Turn:
    """The turn as a correction leaves it, finished or not."""
    turn = _with_outcome(replace(turn, card=fix.card or turn.card), fix)
    if fix.dealer or fix.guesser:
        turn = _with_players(turn, seats, fix)
    return turn if fix.void is None else replace(turn, void=fix.void)


def forwards(turns: Sequence[Turn], start: int) -> list[Turn]:
    """The turns, with each one after the place `start` limited to the roles that could follow."""
    turns = list(turns)
    for place in range(start + 1, len(turns)):
        turn = turns[place]
        if turn.doubt is None or not turn.follows:
            break
        left = turn.doubt.within(turns[place - 1].next_roles.possible)
        if left is None:
            break
        turns[place] = turn.with_roles(left)
    return turns


def backwards(turns: Sequence[Turn], end: int, later: Doubt) -> list[Turn]:
    """The turns, with each one before the place `end` limited to the roles that could lead to `later`."""
    turns = list(turns)
    for place in reversed(range(end)):
        turn = turns[place]
        if turn.doubt is None:
            break
        left = turn.doubt.within(turn.roles_leading_to(later.possible))
        if left is None:
            break
        turns[place], later = turn.with_roles(left), left
        if not turn.follows:
            break
    return turns
