"""What the table says of one turn also settles who dealt and guessed the turns before and after it."""

from collections.abc import Sequence

from companion.referee.dealer.roles import Doubt
from companion.referee.dealer.turn import Turn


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
