"""Reading the SQLite file of saved games. The format is in docs/storage.md."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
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
_PLAYED = "coalesce((SELECT at FROM steps WHERE game = id ORDER BY step DESC LIMIT 1), started)"
Row = tuple[Any, ...]


class JournalError(Exception):
    """The journal cannot be used. The message says why."""


class Damaged(JournalError):
    def __init__(self) -> None:
        super().__init__("the journal is damaged")


@dataclass(frozen=True)
class Stored:
    number: int  # 0 until it has been saved
    id: str
    played: float  # the time of its last step
    started: float
    header: Line


@dataclass(frozen=True)
class Step:
    at: float
    lines: list[Line]


def explain(error: Exception) -> JournalError:
    if isinstance(error, JournalError):
        return error
    name = getattr(error, "sqlite_errorname", "")
    if not name and isinstance(error, sqlite3.OperationalError):  # text that is not UTF-8
        return Damaged()
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
        return Damaged()
    if name.startswith("SQLITE_BUSY"):
        return JournalError("another copy of Tableside is using the journal")
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return JournalError("the disk is full or failing")
    return JournalError("the data folder cannot be written to")


def connect(path: Path, create: bool) -> sqlite3.Connection:
    # Even a reader opens for writing, so that SQLite can finish recovering from a crash.
    address = f"{path.resolve().as_uri()}?mode={'rwc' if create else 'rw'}"
    connection = sqlite3.connect(address, uri=True, timeout=0.2 if create else 5)
    try:
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise JournalError("the journal is from a newer Tableside: update this one")
        if version < VERSION and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise Damaged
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


def _is_time(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value < 1e11


def _is_list(value: object, kind: type) -> bool:
    return isinstance(value, list) and all(isinstance(item, kind) for item in value)


def _is_header(value: object) -> bool:
    return (
        isinstance(value, dict) and isinstance(value.get("game"), str) and _is_list(value.get("players"), str)
    )


# Whether a row of each table is sound, given its last two columns.
_SOUND: dict[str, Callable[[Any, Any], bool]] = {
    "games": lambda started, header: _is_time(started) and _is_header(header),
    "steps": lambda at, lines: _is_time(at) and _is_list(lines, dict),
    "settings": lambda name, _: isinstance(name, str),
}


def _decoded(table: str, row: Row) -> Row:
    with suppress(ValueError, TypeError, RecursionError):
        value = json.loads(row[-1])
        if _SOUND[table](row[-2], value):
            return (*row[:-1], value)
    raise Damaged


class Archive:
    """Reads a journal, and changes nothing. Raises `JournalError`."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE

    def _rows(self, table: str, columns: str, clause: str = "", *values: object) -> list[Row]:
        try:
            if not self.path.exists():
                return []
            with closing(connect(self.path, create=False)) as connection:
                rows = connection.execute(f"SELECT {columns} FROM {table} {clause}", values)
                return [_decoded(table, row) for row in rows]
        except (sqlite3.Error, OSError) as error:
            raise explain(error) from None

    def games(self, most: int | None = None) -> list[Stored]:
        """The one played last comes first."""
        columns = f"number, id, {_PLAYED} AS played, started, header"
        rows = self._rows("games", columns, "ORDER BY played DESC, number DESC LIMIT ?", most or -1)
        return [
            Stored(number, id_, at if _is_time(at) else began, began, header)
            for number, id_, at, began, header in rows
        ]

    def steps(self, game: str) -> list[Step]:
        return [Step(*row) for row in self._rows("steps", "at, lines", "WHERE game = ? ORDER BY step", game)]

    def settings(self) -> dict[str, Any]:
        return {row[0]: row[1] for row in self._rows("settings", "name, value")}


def salvage(path: Path) -> Iterator[tuple[str, Row]]:
    """The rows that can still be read from a damaged file. A game stops at its first lost step."""
    address = f"{path.resolve().as_uri()}?immutable=1"
    reached: dict[str, int] = {}
    for table, columns in (("games", "id, started, header"), ("steps", "*"), ("settings", "*")):
        order = "ORDER BY number" if table == "games" else ""
        with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as connection:
            connection.text_factory = lambda data: data.decode(errors="replace")
            for row in connection.execute(f"SELECT {columns} FROM {table} {order}"):
                with suppress(Damaged):
                    _decoded(table, row)
                    if table == "steps":
                        if row[1] != reached.get(row[0], 0) + 1:
                            continue
                        reached[row[0]] = row[1]
                    yield table, row
