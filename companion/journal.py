"""The journal: every action is in an SQLite file before it is shown.

Writing never raises. When the file cannot take a write, `trouble` says why, the write waits in
memory, and `catch_up` tries again.
"""

import json
import sqlite3
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from companion.archive import Archive, Damaged, JournalError, Row, Step, Stored, connect, explain, salvage
from companion.referee.lines import Line

_INSERT = {
    "games": "INSERT OR IGNORE INTO games (id, started, header) VALUES (?, ?, ?)",
    "steps": "INSERT OR REPLACE INTO steps VALUES (?, ?, ?, ?)",
    "settings": "INSERT OR REPLACE INTO settings VALUES (?, ?)",
}
_Write = tuple[str, Row]


@dataclass
class Draft:
    """A game that is being added to."""

    stored: Stored
    steps: list[Step]
    ours: bool  # False if it was read while another copy of the app could be playing it

    def writes(self, first: int = 0) -> list[_Write]:
        """Its row, and its steps from this one on."""
        game = self.stored
        steps = enumerate(self.steps[first:], first + 1)
        return [
            ("games", (game.id, game.started, json.dumps(game.header))),
            *(("steps", (game.id, number, step.at, json.dumps(step.lines))) for number, step in steps),
        ]


class Journal(Archive):
    """The one writer of a data folder. Reads through it include what is not yet saved, and never raise."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        super().__init__(folder)
        self.clock = clock
        self.trouble: str | None = None
        self.set_aside: Path | None = None
        self._connection: sqlite3.Connection | None = None
        self._lock: sqlite3.Connection | None = None
        self._waiting: list[_Write] = []
        self._drafts: dict[str, Draft] = {}  # every game played since launch, out of damage's reach
        self.catch_up()

    def _rows(self, table: str, columns: str, clause: str = "", *values: object) -> list[Row]:
        for _ in range(2):
            try:
                return super()._rows(table, columns, clause, *values)
            except JournalError as error:
                if not (isinstance(error, Damaged) and self._lock):
                    break
            with suppress(OSError):
                self._put_aside()
            self.catch_up()
        return []

    def games(self, most: int | None = None) -> list[Stored]:
        games = {game.id: game for game in super().games(most)}
        if self._waiting:
            games |= {id_: draft.stored for id_, draft in self._drafts.items()}
        return sorted(games.values(), key=lambda game: -game.played)[:most]

    def steps(self, game: str) -> list[Step]:
        return self._drafts[game].steps if game in self._drafts else super().steps(game)

    def begin(self, header: Line) -> Draft:
        now = self.clock()
        draft = Draft(Stored(0, uuid.uuid4().hex, now, now, header), [], ours=True)
        self._write(draft, 0)
        return draft

    def reopen(self, game: Stored) -> Draft:
        """Nothing is written until something is added."""
        return self._drafts.get(game.id) or Draft(game, self.steps(game.id), ours=self._lock is not None)

    def add(self, draft: Draft, lines: list[Line]) -> None:
        """Store one tap's lines."""
        first, game = len(draft.steps), replace(draft.stored, played=self.clock())
        if not draft.ours:  # ours becomes a new game that says which one it came from
            header = {"continues": game.id} | game.header
            first, game, draft.ours = 0, replace(game, number=0, id=uuid.uuid4().hex, header=header), True
        draft.stored = game
        draft.steps.append(Step(game.played, lines))
        self._write(draft, first)

    def remember(self, name: str, value: object) -> None:
        self._waiting.append(("settings", (name, json.dumps(value))))
        self.catch_up()

    def _write(self, draft: Draft, first: int) -> None:
        self._drafts[draft.stored.id] = draft
        self._waiting += draft.writes(first)
        self.catch_up()

    def catch_up(self) -> None:
        for _ in range(2):  # the second time round is on a new file
            try:
                self._save()
                self.trouble = None
                return
            except (sqlite3.Error, OSError, JournalError) as error:
                cause = explain(error)
            self.trouble = str(cause)
            self._disconnect()
            if not isinstance(cause, Damaged):
                return
            with suppress(OSError):
                self._put_aside()

    def _save(self) -> None:
        if self._lock is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock = self._take_lock()
        if self._connection is None:
            self._connection = connect(self.path, create=True)
        with self._connection as connection:
            for table, values in self._waiting:
                connection.execute(_INSERT[table], values)
        self._waiting = []

    def _take_lock(self) -> sqlite3.Connection:
        """SQLite's own lock on an empty file: it is portable, and dies with the process."""
        lock = sqlite3.connect(self.path.with_name("journal.lock"), timeout=0, isolation_level=None)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            lock.close()
            if isinstance(explain(error), Damaged):
                self.path.with_name("journal.lock").unlink()
                return self._take_lock()
            raise
        return lock

    def _put_aside(self) -> None:
        self._disconnect()
        names = (self.path.with_name(f"journal-damaged-{number}.sqlite3") for number in count(1))
        aside = next(name for name in names if not name.exists())
        self.path.rename(aside)
        with suppress(FileNotFoundError):
            Path(f"{self.path}-journal").rename(f"{aside}-journal")
        self.set_aside = aside
        in_memory = [write for draft in self._drafts.values() for write in draft.writes()]
        self._waiting = [*salvage(aside), *in_memory, *self._waiting]

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def close(self) -> None:
        if self._waiting:
            self.catch_up()
        self._disconnect()
        if self._lock:
            self._lock.close()
        self._lock = None
