"""The journal: every action is in an SQLite file before it is shown.

Writing never raises. When the file cannot take a write, `trouble` says why, the write waits in
memory, and `catch_up` tries again. The format is in docs/storage.md.
"""

import json
import sqlite3
import time
import uuid
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from companion.referee.lines import Line

VERSION = 1
FILE = "journal.sqlite3"
_SCHEMA = f"""
BEGIN;
CREATE TABLE games (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, started REAL NOT NULL,
                    header TEXT NOT NULL);
CREATE TABLE steps (game TEXT NOT NULL, step INTEGER NOT NULL, at REAL NOT NULL,
                    lines TEXT NOT NULL, PRIMARY KEY (game, step)) WITHOUT ROWID;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_INSERT = {
    "games": "INSERT OR IGNORE INTO games (id, started, header) VALUES (?, ?, ?)",
    "steps": "INSERT OR REPLACE INTO steps VALUES (?, ?, ?, ?)",
    "settings": "INSERT OR REPLACE INTO settings VALUES (?, ?)",
}
_SALVAGE = {
    "games": "SELECT id, started, header FROM games ORDER BY number",
    "steps": "SELECT * FROM steps",
    "settings": "SELECT * FROM settings",
}
_Write = tuple[str, tuple[object, ...]]


class JournalError(Exception):
    """The journal cannot be used. The message says why."""


class _Damaged(JournalError):
    def __init__(self) -> None:
        super().__init__("the journal is damaged")


@dataclass(frozen=True)
class Stored:
    number: int
    id: str
    started: float
    header: Line


@dataclass(frozen=True)
class Step:
    at: float
    lines: list[Line]


def _explain(error: Exception) -> JournalError:
    if isinstance(error, JournalError):
        return error
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
        return _Damaged()
    if name.startswith("SQLITE_BUSY"):
        return JournalError("another copy of Tableside is using the journal")
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return JournalError("the disk is full or failing")
    return JournalError("the data folder cannot be written to")


def _connect(path: Path, create: bool) -> sqlite3.Connection:
    # Even a reader opens for writing, so that SQLite can finish recovering from a crash.
    address = f"{path.resolve().as_uri()}?mode={'rwc' if create else 'rw'}"
    connection = sqlite3.connect(address, uri=True, timeout=0.2 if create else 5)
    try:
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise JournalError("the journal is from a newer Tableside: update this one")
        if version < VERSION and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise _Damaged
        connection.execute("PRAGMA synchronous = EXTRA")
        if version < VERSION:
            if not create:
                connection.close()
                connection = sqlite3.connect(":memory:")
            connection.executescript(_SCHEMA)
    except (sqlite3.Error, JournalError):
        connection.close()
        raise
    return connection


class Archive:
    """Reads a journal, and changes nothing. Raises `JournalError`."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            if not self.path.exists():
                return []
            with closing(_connect(self.path, create=False)) as connection:
                return [(*row[:-1], json.loads(row[-1])) for row in connection.execute(query, values)]
        except (ValueError, TypeError):
            raise _Damaged from None
        except (sqlite3.Error, OSError) as error:
            raise _explain(error) from None

    def games(self, most: int = -1, skip: int = 0) -> list[Stored]:
        """Newest first."""
        query = "SELECT number, id, started, header FROM games ORDER BY number DESC LIMIT ? OFFSET ?"
        return [Stored(*row) for row in self._rows(query, most, skip)]

    def steps(self, game: str) -> list[Step]:
        return [
            Step(*row) for row in self._rows("SELECT at, lines FROM steps WHERE game = ? ORDER BY step", game)
        ]

    def settings(self) -> dict[str, Any]:
        return dict(self._rows("SELECT name, value FROM settings"))


class Journal(Archive):
    """The one writer of a data folder. Reading through it gives nothing, not an error."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        super().__init__(folder)
        self.clock = clock
        self.trouble: str | None = None
        self.set_aside: Path | None = None
        self._connection: sqlite3.Connection | None = None
        self._lock: sqlite3.Connection | None = None
        self._waiting: list[_Write] = []
        self._open_game: list[_Write] = []  # kept so that a damaged file cannot take it too
        self.catch_up()

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return super()._rows(query, *values)
        except _Damaged:
            if self._lock:
                with suppress(OSError):
                    self._put_aside()
                self.catch_up()
        except JournalError:
            pass
        with suppress(JournalError):
            return super()._rows(query, *values)
        return []

    def begin(self, header: Line) -> str:
        """Store a new game, and give its id."""
        game = uuid.uuid4().hex
        self._open_game = []
        self._write_game(("games", (game, self.clock(), json.dumps(header))))
        return game

    def reopen(self, game: Stored, steps: Sequence[Step]) -> str:
        """Carry on with a stored game, and give the id to add to."""
        # If another copy holds the journal it may be playing this very game, so ours is a copy.
        game_id = game.id if self._lock else uuid.uuid4().hex
        self._open_game = [("games", (game_id, game.started, json.dumps(game.header)))]
        self._open_game += [
            ("steps", (game_id, i, s.at, json.dumps(s.lines))) for i, s in enumerate(steps, 1)
        ]
        if game_id != game.id:
            self._waiting += self._open_game
        return game_id

    def add(self, game: str, lines: list[Line]) -> None:
        """Store one tap's lines in the game that was last begun or reopened."""
        self._write_game(("steps", (game, len(self._open_game), self.clock(), json.dumps(lines))))

    def remember(self, name: str, value: object) -> None:
        self._waiting.append(("settings", (name, json.dumps(value))))
        self.catch_up()

    def _write_game(self, write: _Write) -> None:
        self._open_game.append(write)
        self._waiting.append(write)
        self.catch_up()

    def catch_up(self) -> None:
        for _ in range(2):  # the second time round is on a new file
            try:
                self._save()
                self.trouble = None
                return
            except (sqlite3.Error, OSError, JournalError) as error:
                cause = _explain(error)
            self.trouble = str(cause)
            self._disconnect()
            if not isinstance(cause, _Damaged):
                return
            with suppress(OSError):
                self._put_aside()

    def _save(self) -> None:
        if self._lock is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock = self._take_lock()
        if self._connection is None:
            self._connection = _connect(self.path, create=True)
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
            if isinstance(_explain(error), _Damaged):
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
        self._waiting = [*_salvage(aside), *self._open_game, *self._waiting]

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


def _salvage(path: Path) -> Iterable[_Write]:
    """Whatever can still be read from a damaged file."""
    address = f"{path.resolve().as_uri()}?immutable=1"
    for table, query in _SALVAGE.items():
        with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as connection:
            for row in connection.execute(query):
                with suppress(ValueError, TypeError):
                    json.loads(row[-1])
                    yield table, row
