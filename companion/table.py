"""The game being played now. A finger and the camera both come in through `do`."""

from collections.abc import Sequence

from companion.archive import Step, Stored
from companion.journal import Draft, Journal
from companion.referee.actions import Action
from companion.referee.game import Game
from companion.referee.lines import Line
from companion.referee.match import Match
from companion.referee.record import begin, follow, to_lines


def restore(stored: Stored, steps: Sequence[Step]) -> Match:
    return follow(begin(stored.header), (line for step in steps for line in step.lines))


class Table:
    """With no journal, nothing is saved."""

    def __init__(self, match: Match, saving: tuple[Journal, Draft] | None = None) -> None:
        self.match, self._saving = match, saving

    @classmethod
    def start(cls, header: Line, journal: Journal | None = None) -> "Table":
        match = begin(header)
        return cls(match, (journal, journal.begin(header)) if journal else None)

    @classmethod
    def resume(cls, stored: Stored, journal: Journal) -> "Table":
        draft = journal.reopen(stored)
        return cls(restore(stored, draft.steps), (journal, draft))

    @property
    def id(self) -> str | None:
        return self._saving[1].stored.id if self._saving else None

    @property
    def public(self) -> Game:
        return self.match.game.public()

    def do(self, *actions: Action) -> None:
        """Play one tap's actions: all of them, or none if any raises `Refused`."""
        lines = to_lines(actions)
        # Played from the stored form, so what is saved is certain to replay the same.
        match = follow(self.match, lines)
        if self._saving and lines:
            journal, draft = self._saving
            journal.add(draft, lines)
        self.match = match
