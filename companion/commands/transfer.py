"""The commands that move games between devices: save and load."""

import sys
import time
from argparse import Namespace
from contextlib import closing

from companion.commands import Failure, data_folder, explained, tell
from companion.host.transfer import loading, report
from companion.host.transfer.report import TransferReport
from companion.recap.saving import write_new
from companion.storage.archive import Archive
from companion.storage.errors import IN_USE, JournalError
from companion.storage.journal import Journal
from companion.storage.transfer.packing import Packing
from companion.storage.transfer.pairing import Overlap
from companion.storage.transfer.unpacking import read_chosen


def _in_lines(done: TransferReport) -> str:
    return "\n".join([done.headline, *done.details])


def save(options: Namespace) -> None:
    folder = data_folder(options)
    packed = Packing(Archive(folder).contents(), time.time()).finish()
    done = report.of_saving(packed, f"It is in {options.file}")
    if not packed.saved:
        raise Failure(f"nothing to save in {folder}. {' '.join(done.details)}")
    with explained(OSError, about=options.file):
        write_new(options.file, packed.data)
    left_out = sorted(number for numbers in packed.left_out.values() for number in numbers)
    tell(options, {"saved": packed.saved, "left_out": left_out}, _in_lines(done))


def load(options: Namespace) -> None:
    with explained(OSError, about=options.file):
        data = read_chosen(options.file)
    with closing(Journal(data_folder(options))) as journal:
        if journal.trouble:
            advice = ": close it, or use its Load games key" if journal.trouble == IN_USE else ""
            raise Failure(f"nothing was loaded: {journal.trouble}{advice}")
        if journal.set_aside:
            print(f"tableside: the damaged journal was kept as {journal.set_aside}", file=sys.stderr)
        with explained(JournalError, about=f"nothing was loaded from {options.file}"):
            loaded = loading.load(journal, data)
    games = loaded.games
    counts = {"added": games[Overlap.NEW], "extended": games[Overlap.LONGER], "known": games[Overlap.KNOWN]}
    tell(options, counts | {"branches": loaded.branches}, _in_lines(report.of_loading(loaded)))
