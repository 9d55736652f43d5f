"""People who asked to join in the middle of a round. They are seated as it ends."""

from companion.referee.actions import Join, Misdeal
from companion.referee.errors import Refused
from companion.session.public import Seated
from companion.session.state import State


class SeatQueue:
    def __init__(self, state: State) -> None:
        self._state = state

    def refusal(self, name: str) -> Refused | None:
        """Why they could not join even between rounds."""
        return self._state.public.refusal(Misdeal(), Join(name))

    def add(self, name: str) -> None:
        self.remove(name)
        self._state.joining += (name,)

    def remove(self, name: str) -> None:
        self._state.joining = tuple(other for other in self._state.joining if other != name)

    def seat_all(self) -> None:
        state = self._state
        if not state.joining or state.game.under_way:
            return
        joins: tuple[Join, ...] = ()
        for name in state.joining:
            joins += (Join(name),) if state.game.can(*joins, Join(name)) else ()
        state.joining = ()
        if joins:
            state.play(joins, *(Seated(join.player) for join in joins))
        else:
            state.requeue(state.queue.waiting)
