"""Reads any file that holds games: a zip of them, a journal, or one record."""

import io
import re
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from companion.referee import record
from companion.referee.errors import Refused
from companion.storage import reading
from companion.storage.archive import FILE
from companion.storage.contents import Contents
from companion.storage.errors import JournalError, explain
from companion.storage.transfer.packing import record_name
from companion.storage.transfer.records import GameRecord, as_contents, read_record

# 3,000 games make a zip of 15 MB, which unpacks to 80 MB.
MOST_BYTES = 300_000_000  # of a file, and of what is unpacked from a zip
_ZIP, _ZIP_LISTING, _SQLITE = b"PK", b"PK\x01\x02", b"SQLite format 3\0"
_LOCKED = 1  # a zip entry's flag for a password
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError)
_RECORD_NUMBER = re.compile(r"game-([0-9]{1,9})\b")
_WHAT_LOADS = "choose the zip that Save the games made, a journal.sqlite3 or a .jsonl record"
_DAMAGED = "is damaged or cut short: save or copy it again"
_TOO_LARGE = f"is over {MOST_BYTES // 10**6} MB, which is too large to be saved games"


def read_chosen(path: Path) -> bytes:
    """A file, or the journal in a folder. It stops past the size that can be loaded. Raises `OSError`."""
    with (path / FILE if (path / FILE).is_file() else path).open("rb") as file:
        return file.read(MOST_BYTES + 1)


def _journal(data: bytes) -> Contents:
    try:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, FILE).write_bytes(data)
            found = reading.read(Path(folder, FILE), patience=0)
    except OSError as error:
        raise explain(error) from None
    if found.condition is reading.Condition.DAMAGED:
        raise JournalError(f"the journal in this file is not Tableside's, or {_DAMAGED}")
    return found.contents


def _path(entry: ZipInfo) -> PurePosixPath:
    return PurePosixPath(entry.filename.replace("\\", "/"))


def _is_ours(entry: ZipInfo) -> bool:
    """Finder adds a ._ file for each of them, and a zip may have any folder round them."""
    path = _path(entry)
    return not path.name.startswith("._") and (path.name == FILE or path.suffix.lower() == ".jsonl")


def _check(entries: list[ZipInfo]) -> None:
    if any(_ZIP_LISTING in entry.comment + entry.extra for entry in entries):
        raise BadZipFile  # a damaged length has swallowed the entries that follow
    ours = list(filter(_is_ours, entries))
    if any(entry.flag_bits & _LOCKED for entry in ours):
        raise JournalError("the zip has a password, or is damaged")
    if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in ours):
        raise JournalError("the zip is packed in an unusual way, or is damaged")
    if sum(entry.file_size for entry in ours) > MOST_BYTES:
        raise JournalError(f"what is in the zip {_TOO_LARGE}")


def _unzipped(data: bytes) -> Iterator[tuple[PurePosixPath, bytes]]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            _check(archive.infolist())
            for entry in archive.infolist():
                if _is_ours(entry):
                    with archive.open(entry) as file:
                        yield _path(entry), file.read(entry.file_size + 1)
                elif not entry.flag_bits & _LOCKED and entry.compress_type in (ZIP_STORED, ZIP_DEFLATED):
                    archive.open(entry).close()  # fails if it is one of ours with a damaged name
    except _ZIP_ERRORS:
        raise JournalError(f"the zip {_DAMAGED}") from None


def _record_in_zip(path: PurePosixPath, data: bytes, now: float) -> tuple[int, GameRecord]:
    number = _RECORD_NUMBER.match(path.name)
    try:
        return int(number[1]) if number else 0, read_record(record.decode(data), now)
    except Refused as refusal:
        raise JournalError(f"{path.name} in the zip is not a game record: {refusal}") from None


def _zip(data: bytes, now: float) -> list[Contents]:
    files = dict(_unzipped(data))
    journals = {path: _journal(files.pop(path)) for path in list(files) if path.name == FILE}
    for path, contents in journals.items():
        for game in contents.games.values():  # these records are there for other programs
            files.pop(path.with_name(record_name(game.row.number)), None)
    # Each folder may be a save of its own, with some of the same games.
    folders: dict[PurePosixPath, list[tuple[int, GameRecord]]] = {}
    for path, content in files.items():
        folders.setdefault(path.parent, []).append(_record_in_zip(path, content, now))
    return [*journals.values(), *(as_contents(games, now) for games in folders.values())]


def _one_record(data: bytes, now: float) -> Contents:
    try:
        text = record.decode(data)
        record.replay(text)
        return as_contents([(0, read_record(text, now))], now)
    except Refused as refusal:
        raise JournalError(f"the file is not a game record, or is damaged: {refusal}") from None


def unpack(data: bytes, now: float) -> list[Contents]:
    """What the file holds: usually one journal's worth. Raises `JournalError`, which names the cause."""
    if not data.strip():
        raise JournalError("the file is empty")
    if len(data) > MOST_BYTES:
        raise JournalError(f"the file {_TOO_LARGE}")
    if data.startswith(_ZIP):
        found = _zip(data, now)
    elif data.startswith(_SQLITE):
        found = [_journal(data)]
    elif record.starts_like_a_record(data):
        found = [_one_record(data, now)]
    else:
        raise JournalError(f"the file is not saved games: {_WHAT_LOADS}")
    if not any(contents.games for contents in found):
        raise JournalError("the file has no games in it")
    return found
