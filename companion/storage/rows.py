"""The rows of format 3, and the checksum on each. docs/reference/storage.md says what the columns mean."""

import zlib
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import compress, islice
from operator import eq
from typing import Any, NamedTuple

from companion.people.person import Person

VERSION = 3
NOT_DRINKING = "not drinking"  # the setting that lists those people
Row = tuple[Any, ...]


class GameRow(NamedTuple):
    number: int
    id: str
    started: float
    header: str
    seq: int
    night: int
    people: str
    steps: int
    last_seq: int
    damaged: int  # 0 or 1: a bool would be read back as a number, and so fail its checksum
    chips: str = "[]"


class StepRow(NamedTuple):
    seq: int
    game: str
    step: int
    at: float
    lines: str
    night: int
    people: str | None
    pouring: str | None = None


class EventKind(StrEnum):
    NIGHT = "night"  # begun by hand
    PAYMENTS = "payments"
    DAMAGE = "damage"
    ORDER = "order"  # of a loaded night's people, on the device that it came from


class EventRow(NamedTuple):
    seq: int
    night: int
    at: float
    kind: str
    body: str


class SettingRow(NamedTuple):
    name: str
    value: str


ROW_OF: dict[str, Any] = {
    "games": GameRow,
    "steps": StepRow,
    "events": EventRow,
    "people": Person,
    "settings": SettingRow,
}
TABLE_OF = {kind: table for table, kind in ROW_OF.items()}
_COLUMNS = {
    "seal": "total INTEGER",
    "games": "number INTEGER PRIMARY KEY, id TEXT, started REAL, header TEXT, seq INTEGER, night INTEGER, "
    "people TEXT, steps INTEGER, last_seq INTEGER, damaged INTEGER, chips TEXT, checksum INTEGER",
    "steps": "seq INTEGER PRIMARY KEY, game TEXT, step INTEGER, at REAL, lines TEXT, night INTEGER, "
    "people TEXT, pouring TEXT, checksum INTEGER",
    "events": "seq INTEGER PRIMARY KEY, night INTEGER, at REAL, kind TEXT, body TEXT, checksum INTEGER",
    "people": "id INTEGER PRIMARY KEY, name TEXT, colour INTEGER, same_as INTEGER, checksum INTEGER",
    "settings": "name TEXT PRIMARY KEY, value TEXT, checksum INTEGER",
}
SCHEMA = {table: f"CREATE TABLE {table} ({columns})" for table, columns in _COLUMNS.items()}


_BATCH = 500  # rows that are checked together, few enough to stay in the processor's cache


def _checksums(rows: Iterable[Row], columns: int) -> Iterator[int]:
    """Every launch checks every row, so no Python code runs for each. %s gives the same text as `str`."""
    texts = map("\x1f".join(["%s"] * columns).__mod__, rows)
    return map(zlib.crc32, map(str.encode, texts))


def checksum(row: Row) -> int:
    return next(_checksums([row], len(row)))


def verified(table: str, stored: Iterable[Row], lacking: int = 0) -> tuple[list[Row], int]:
    """Those of a table's rows that have not changed, less their checksums, and the sum of those.

    The rows of an older format are `lacking` that many columns, which get their defaults.
    """
    kind, unread, total = ROW_OF[table], iter(stored), 0
    columns = len(kind._fields) - lacking
    good: list[Row] = []
    while batch := list(islice(unread, _BATCH)):
        batch = [whole for whole in batch if len(whole) == columns + 1]
        rows = [tuple.__new__(kind, whole[:-1]) for whole in batch]  # as `_make`, at half the cost
        claimed = [whole[-1] for whole in batch]
        agree = list(map(eq, _checksums(rows, columns), claimed))
        good += compress(rows, agree)
        total += sum(compress(claimed, agree))
    return [kind(*row) for row in good] if lacking else good, total
