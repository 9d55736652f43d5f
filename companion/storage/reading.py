"""Reads a whole journal file, of any format and in any condition."""

from collections.abc import Iterable
from contextlib import closing
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from companion.storage import format1
from companion.storage.contents import Contents
from companion.storage.errors import SQLITE_ERRORS, Damaged, explain
from companion.storage.file import connect, version_of
from companion.storage.rows import ROW_OF, SCHEMA, VERSION, Row, verified
from companion.storage.salvage import salvage


class Condition(Enum):
    MISSING = auto()
    SOUND = auto()
    OLD = auto()  # sound, but of an earlier format
    DAMAGED = auto()


class Found(NamedTuple):
    contents: Contents
    condition: Condition
    seal: int = 0


def _verify(stored: Iterable[tuple[str, Row]]) -> tuple[list[Row], int | None]:
    """The rows that pass their checksums, and the seal if it shows that they are all there."""
    rows, seals, total = [], [], 0
    for table, values in stored:
        if table not in ROW_OF:
            seals.append(values)
        elif row := verified(table, values):
            rows.append(row)
            total += values[-1]
    return rows, total if seals == [(total,)] else None


def _read_sound(path: Path, patience: float) -> Found:
    with closing(connect(path, create=False, patience=patience)) as connection:
        connection.execute("BEGIN")  # every table as of one moment
        current = version_of(connection) == VERSION
        if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise Damaged
        definitions = connection.execute("SELECT name, sql FROM sqlite_master").fetchall()
        if current and not SCHEMA.items() <= set(definitions):
            raise Damaged
        tables = {
            table: connection.execute(f"SELECT * FROM {table}").fetchall()
            for table in (SCHEMA if current else format1.SCHEMA)
        }
    stored = ((table, row) for table, rows in tables.items() for row in rows)
    if not current:
        contents, sound = format1.upgrade(stored)
        if not sound:
            raise Damaged
        return Found(contents, Condition.OLD)
    rows, seal = _verify(stored)
    if seal is None:
        raise Damaged
    return Found(Contents(rows), Condition.SOUND, seal)


def _read_damaged(path: Path) -> Found:
    stored = list(salvage(path))
    rows, seal = _verify(stored)
    contents = Contents(rows) if rows else format1.upgrade(stored)[0]
    if seal is None:
        contents.note_damage()
    return Found(contents, Condition.DAMAGED)


def read(path: Path, patience: float) -> Found:
    """Changes nothing. Raises `JournalError` if the file is newer, busy or forbidden, but not for damage."""
    try:
        try:
            return _read_sound(path, patience) if path.exists() else Found(Contents(), Condition.MISSING)
        except (*SQLITE_ERRORS, Damaged) as error:
            if not isinstance(explain(error), Damaged):
                raise
        return _read_damaged(path)
    except (*SQLITE_ERRORS, OSError) as error:
        raise explain(error) from None
