"""Journals with many games, and what it takes to save and load them."""

import json
import time
from contextlib import closing
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from companion.host.transfer import loading
from companion.storage.archive import FILE, Archive
from companion.storage.contents import BREAK, Contents
from companion.storage.file import write_afresh
from companion.storage.journal import Journal
from companion.storage.transfer.packing import Packing
from tools.figures.run import ROOT, Run, Table

_GAMES_A_NIGHT = 20


def store_games(folder: Path, games: int) -> None:
    """Writes a journal of two records from the tests, repeated. Its last night is tonight."""
    texts = [(ROOT / f"tests/records/{name}.jsonl").read_text("utf-8") for name in ("dealer-2", "jacks-1")]
    records, contents = [list(map(json.loads, text.splitlines())) for text in texts], Contents()
    for number in range(games):
        header, *lines = records[number % 2]
        at = time.time() - (games - 1 - number) // _GAMES_A_NIGHT * 2 * BREAK
        contents.begin(str(number), at, header)
        for step, line in enumerate(lines):
            contents.add_step(str(number), step, at, [line])
    folder.mkdir()
    write_afresh(folder / FILE, contents.rows())


def _records_alone(saved: bytes) -> bytes:
    records = BytesIO()
    with ZipFile(BytesIO(saved)) as whole, ZipFile(records, "w") as part:
        for entry in whole.infolist():
            if entry.filename != FILE:
                part.writestr(entry, whole.read(entry))
    return records.getvalue()


def _seconds_to_load(data: bytes, folder: Path, games: int) -> float:
    with closing(Journal(folder)) as journal:
        began = time.process_time()
        loading.load(journal, data)
        took = time.process_time() - began
        assert len(journal.contents().games) == games
    return took


def transfer(run: Run) -> Table:
    games = run.size(1000, 20)
    store_games(run.scratch / "many", games)
    contents, began = Archive(run.scratch / "many").contents(), time.process_time()
    saved = Packing(contents, time.time()).finish().data
    seconds = {
        "Saving them": time.process_time() - began,
        "Loading the zip": _seconds_to_load(saved, run.scratch / "whole", games),
        "Loading its records alone": _seconds_to_load(_records_alone(saved), run.scratch / "records", games),
    }
    rows = [(what, f"{took:.1f} s of processor time") for what, took in seconds.items()]
    title = f"{games:,} games, of {len(contents.steps) // games} steps on average"
    return Table((title, "Result"), [("The zip's size", f"{len(saved) / 1e6:.1f} MB"), *rows])
