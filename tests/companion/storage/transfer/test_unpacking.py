"""Files as people save them, and files that are wrong or damaged."""

import random
import sqlite3
from contextlib import closing, suppress
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import pytest

from companion.host.transfer.loading import load
from companion.night.debts import debts, mark
from companion.referee.actions import End
from companion.referee.jacks.actions import Pay
from companion.storage.archive import FILE
from companion.storage.errors import JournalError
from companion.storage.transfer import unpacking
from tests.companion.storage.transfer.test_packing import unzipped
from tests.devices import chips, owed, plays, poker, saved
from tests.helpers import RECORDS

RECORD = (RECORDS / "jacks-1.jsonl").read_bytes()
JOURNAL = (RECORDS / "journal-2.sqlite3").read_bytes()


def zipped(files, method=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


@pytest.fixture
def source(journals):
    journal = journals()
    poker(journal, Pay(4, "Zoë", "Bo"), End(), players=("Zoë", "Bo"))
    poker(journal, Pay(1, "Ann", "Bo"), End())
    mark(journal, debts(journal)[0])
    return journal


def by_finder(files):
    forks = {f"__MACOSX/games/._{name}": b"\0\5\x16\7" for name in files}
    return zipped({"games/": b"", "games/.DS_Store": b"\0"} | {f"games/{n}": files[n] for n in files} | forks)


def by_windows(files):
    return zipped(
        {f"My games\\{name}": data for name, data in files.items()} | {"Thumbs.db": b""}, ZIP_STORED
    )


def two_saves_in_one(files):
    return zipped({f"{folder}/{name}": data for folder in ("May", "June") for name, data in files.items()})


def only_the_journal(files):
    return files[FILE]


@pytest.mark.parametrize("again", [by_finder, by_windows, two_saves_in_one, only_the_journal])
def test_a_file_that_was_unpacked_and_saved_again_loads_the_same(source, journal, again):
    load(journal, again(unzipped(saved(source))))
    assert plays(journal) == plays(source) and owed(journal) == owed(source)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("records_first", [True, False])
def test_records_alone_are_known_for_the_same_games(source, journal, encoding, records_first):
    records = {name: data for name, data in unzipped(saved(source)).items() if name != FILE}
    edited = {name: data.decode().replace("\n", "\r\n").encode(encoding) for name, data in records.items()}
    files = [by_finder(edited), saved(source)]
    for data in files if records_first else reversed(files):
        load(journal, data)
        assert len(journal.games()) == 2 and chips(journal) == chips(source)
    assert owed(journal) == owed(source) and not load(journal, edited["game-1.jsonl"]).changed


def test_a_record_with_no_times_is_added_once(journal, clock):
    assert load(journal, RECORD).changed
    clock.now += 100
    assert not load(journal, RECORD).changed


def test_a_record_in_a_zip_that_cannot_be_played_to_its_end_is_said_to_be_damaged(journal):
    broken = RECORD + b'{"do": "leave", "player": "Nobody"}\n'
    assert load(journal, zipped({"game-1.jsonl": RECORD, "game-2.jsonl": broken})).damaged == [2]


def database(*statements):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(";".join(statements))
        return connection.serialize()


WRONG = {
    "empty": (b"", "the file is empty"),
    "a photo": (b"\xff\xd8\xff\xe0\0\x10JFIF", "not saved games: choose the zip"),
    "a spreadsheet": (b"step,time,action\n", "not saved games"),
    "other JSON": (b'{"night": 1}', 'not a game record.*line 1: the header needs "game"'),
    "a record in Latin-1": (b'{"game": "dealer",\n"players": ["Zo\xeb"]}', "line 2: not UTF-8 text"),
    "a cut record": (RECORD[:-20], "not a game record, or is damaged: line"),
    "a zip of photos": (zipped({"a.jpg": b"\xff\xd8"}), "has no games in it"),
    "a zip with a cut record": (zipped({"game-7.jsonl": RECORD[:-20]}), "game-7.jsonl in the zip is not"),
    "a cut zip": (zipped({FILE: JOURNAL})[:-30], "zip is damaged or cut short"),
    "a cut journal": (JOURNAL[:-5000], "damaged or cut short"),
    "a changed journal": (JOURNAL.replace(b"Hal", b"Sal"), "damaged or cut short"),
    "another program's database": (database("CREATE TABLE songs (title)"), "not Tableside's"),
    "a later format": (database("CREATE TABLE games (id)", "PRAGMA user_version = 99"), "newer Tableside"),
}


@pytest.mark.parametrize("kind", WRONG)
def test_a_wrong_file_is_refused_with_its_cause_and_changes_nothing(source, kind):
    data, cause = WRONG[kind]
    before = source.path.read_bytes()
    with pytest.raises(JournalError, match=cause):
        load(source, data)
    assert source.path.read_bytes() == before


@pytest.mark.parametrize("data", [JOURNAL, zipped({FILE: JOURNAL})], ids=["as it is", "once unpacked"])
def test_a_file_that_is_too_large_is_refused(journal, monkeypatch, data):
    monkeypatch.setattr(unpacking, "MOST_BYTES", len(JOURNAL) - 1)
    with pytest.raises(JournalError, match="too large"):
        load(journal, data)


@pytest.mark.parametrize("with_journal", [True, False])
def test_a_cut_or_a_flipped_bit_is_refused_or_does_no_harm(source, request, with_journal):
    rng, files = random.Random(1), unzipped(saved(source))
    whole = zipped({name: data for name, data in files.items() if with_journal or name != FILE})

    def steps(data):
        games = (game for contents in unpacking.unpack(data, 0) for game in contents.games.values())
        return sorted([(step.at, step.lines) for step in game.steps] for game in games)

    expected = steps(whole)
    for _ in range(request.config.getoption("--damages")):
        data, place = bytearray(whole), rng.randrange(len(whole))
        data[place] ^= 1 << rng.randrange(8)
        with suppress(JournalError):
            assert steps(bytes(data if rng.random() < 0.9 else whole[:place])) == expected, place
