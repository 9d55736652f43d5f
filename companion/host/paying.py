"""What chips are worth, and ticking payments off, for the pages."""

from collections.abc import Mapping

from companion.host.current_game import CurrentGame
from companion.money import ChipValue
from companion.night import debts
from companion.night.debts import Debt
from companion.night.segments import played_in
from companion.people.person import Person
from companion.storage.journal import Journal


class Paying:
    """With no journal, payments can be listed but not ticked off."""

    def __init__(self, journal: Journal | None, current_game: CurrentGame) -> None:
        self._journal, self._current_game = journal, current_game

    def chip_values(self) -> dict[str | None, ChipValue]:
        """Of tonight's games for chips, by id. Any that is being played comes last."""
        values: dict[str | None, ChipValue] = {}
        if self._journal:
            contents = self._journal.contents()
            segments = played_in(contents, contents.night).segments
            values = {segment.id: segment.chip for segment in segments if segment.unit.is_money}
        session = self._current_game.session
        if session and session.game.played_for().is_money and not (session.game.over and self._journal):
            values.pop(session.id, None)
            values[session.id] = session.chip
        return values

    def price(self, values: Mapping[str | None, ChipValue]) -> None:
        """Give some of those games another value."""
        for game, value in values.items():
            if self._journal and game:
                self._journal.price(game, value)
            elif self._current_game.session:
                self._current_game.session.recorded.price(value)

    @property
    def has_money_changed_hands(self) -> bool:
        """Tonight."""
        return self._journal is not None and any(
            debt.paid and debt.cents for debt in debts.debts(self._journal)
        )

    def mark(self, debt: Debt, paid: bool) -> None:
        """Raises `Refused` if the night's list no longer has this payment."""
        assert self._journal
        debts.mark(self._journal, debt, paid)

    def still_playing(self, night: int) -> set[int]:
        """The ids of the people who cannot settle yet, because they have a share of a live pot."""
        assert self._journal
        return debts.still_playing(self._journal, night)

    def settle_alone(self, person: Person, night: int) -> None:
        """Tick off all that one person pays or is paid."""
        assert self._journal
        debts.settle_alone(self._journal, person, night)
