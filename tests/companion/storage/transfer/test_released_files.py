"""The journals that the releases wrote, and the zip that commit d9bf9af made of one, load whole."""

import json
import shutil

import pytest

from companion.storage.archive import FILE
from tests.helpers import RECORDS

FORMAT_1 = RECORDS / "journal-1-nights.sqlite3"
ZIP = RECORDS / "games-d9bf9af.zip"  # of that journal, less game 1, which was unfinished


@pytest.fixture
def printed(run):
    def printed(*arguments):
        status, out, error = run(*arguments, "--json")
        assert (status, error) == (0, "")
        return [json.loads(line) for line in out.splitlines()]

    return printed


def opened(journal, folder):
    folder.mkdir()
    return shutil.copyfile(journal, folder / FILE).parent


@pytest.mark.parametrize(
    ("name", "nights"), [(FORMAT_1.name, 3), ("faults/journal.sqlite3", 1), ("journal-2.sqlite3", 2)]
)
def test_a_loaded_journal_gives_what_it_gives_when_it_is_opened(printed, tmp_path, name, nights):
    def everything(folder):
        recaps = [printed("recap", "--night", night + 1, "--data", folder) for night in range(nights)]
        return printed("history", "--data", folder), recaps, printed("recap", "--data", folder)

    expected = everything(opened(RECORDS / name, tmp_path / "opened"))
    printed("load", RECORDS / name, "--data", tmp_path / "loaded")
    assert everything(tmp_path / "loaded") == expected
    assert printed("load", RECORDS / name, "--data", tmp_path / "opened")[0]["added"] == 0
    assert everything(tmp_path / "opened") == expected


def test_the_zip_of_records_gives_the_games_of_its_journal_and_neither_doubles_the_other(printed, tmp_path):
    original, loaded = opened(FORMAT_1, tmp_path / "opened"), tmp_path / "loaded"
    printed("load", ZIP, "--data", loaded)
    assert printed("history", "--data", loaded) == printed("history", "--data", original)[1:]
    nothing = {"added": 0, "extended": 0, "known": 7, "branches": []}
    assert printed("load", ZIP, "--data", original) == [nothing]
    assert printed("load", FORMAT_1, "--data", loaded) == [nothing | {"added": 1}]
