"""The game being played now. A finger and the camera both come in through `do`."""

from collections.abc import Sequence

from companion.journal import Journal, Step, Stored
from companion.referee.actions import Action
from companion.referee.game import Game
from companion.referee.lines import Line
from companion.referee.match import Match
from companion.referee.record import begin, follow, to_lines


def restore(stored: Stored, steps: Sequence[Step]) -> Match:
    return follow(begin(stored.header), (line for step in steps for line in step.lines))


class Table:
    """With no journal, nothing is saved."""

    def __init__(self, match: Match, journal: Journal | None = None, game_id: str = "") -> None:
        self.match, self._journal, self.id = match, journal, game_id

    @classmethod
    def start(cls, header: Line, journal: Journal | None = None) -> "Table":
        match = begin(header)
        return cls(match, journal, journal.begin(header) if journal else "")

    @classmethod
    def resume(cls, stored: Stored, journal: Journal) -> "Table":
        steps = journal.steps(stored.id)
        return cls(restore(stored, steps), journal, journal.reopen(stored, steps))

    @property
    def public(self) -> Game:
        return self.match.game.public()

    def do(self, *actions: Action) -> None:
        """Play one tap's actions: all of them, or none if any raises `Refused`."""
        lines = to_lines(actions)
        # Played from the stored form, so what is saved is certain to replay the same.
        match = follow(self.match, lines)
        if self._journal and lines:
            self._journal.add(self.id, lines)
        self.match = match
