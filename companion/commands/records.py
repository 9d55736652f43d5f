"""replay, history and export."""

import codecs
import sys
from argparse import Namespace
from contextlib import nullcontext
from datetime import datetime

from companion.archive import Archive
from companion.commands import Failure, data_folder, explained, in_words, tell
from companion.export import as_csv, as_record
from companion.referee import limits, record
from companion.referee.errors import Malformed, Refused
from companion.table import restore


def _decode(data: bytes) -> str:
    if len(data) > limits.RECORD_BYTES:
        raise Malformed(f"a record can be at most {limits.RECORD_BYTES // 10**6} MB")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # as PowerShell's > writes it
    try:
        return data.decode("utf-16" if wide else "utf-8")
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise Malformed(f"line {line}: not UTF-8 text: save the record as UTF-8") from None


def replay(options: Namespace) -> None:
    with explained(OSError, Refused, about=options.record):
        with nullcontext(sys.stdin.buffer) if options.record == "-" else open(options.record, "rb") as file:
            data = file.read(limits.RECORD_BYTES + 1)
        summary = record.replay(_decode(data)).summary()
    tell(options, summary, in_words(summary))


def history(options: Namespace) -> int:
    archive, status = Archive(data_folder(options)), 0
    games = archive.games()
    for stored in sorted(games, key=lambda game: game.number):
        started = datetime.fromtimestamp(stored.started).astimezone()
        row = {"number": stored.number, "started": started.isoformat(timespec="seconds")}
        heading = f"{stored.number:>4}  {started:%Y-%m-%d %H:%M}"
        try:
            game = restore(stored, archive.steps(stored.id)).game
        except Refused as error:
            tell(options, row | {"error": str(error)}, f"{heading}  cannot be replayed: {error}")
            status = 1
            continue
        totals = ", ".join(f"{name} {amount}" for name, amount in game.by_name(game.ledger).items())
        state = "finished" if game.over else "unfinished"
        details = row | {"game": game.name, "players": game.seats.names} | game.summary()
        tell(options, details, f"{heading}  {game.name:<6}  {state:<10}  {game.unit}: {totals}")
    if not games and not options.json:
        print(f"No games yet in {archive.path.parent}")
    return status


def export(options: Namespace) -> None:
    archive = Archive(data_folder(options))
    stored = next((game for game in archive.games() if options.number in (None, game.number)), None)
    if stored is None:
        which = "no games yet" if options.number is None else f"no game {options.number}"
        raise Failure(f"{which} in {archive.path.parent}: tableside history lists them")
    with explained(Refused, about=f"game {stored.number}"):
        text = (as_csv if options.csv else as_record)(stored, archive.steps(stored.id))
    if options.output is None:
        sys.stdout.buffer.write(text.encode())
        return
    # "x" never overwrites. Excel needs the byte order mark to read names in other scripts.
    with explained(OSError, about=options.output), open(options.output, "xb") as file:
        file.write(text.encode("utf-8-sig" if options.csv else "utf-8"))
