"""What `tableside export` writes: a stored game as a record, or as a CSV spreadsheet."""

import csv
import io
import json
from collections.abc import Sequence
from datetime import datetime

from companion.referee.lines import verb
from companion.referee.record import begin, follow
from companion.storage.recovery import restore
from companion.storage.saved import Step, StoredGame


def _when(at: float) -> str:
    return datetime.fromtimestamp(at).astimezone().isoformat(timespec="seconds")


def as_record(stored: StoredGame, steps: Sequence[Step]) -> str:
    lines = [stored.header | {"at": _when(stored.started)}]
    lines += [line | {"at": _when(step.at)} for step in steps for line in step.lines]
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)


def _text(cell: str) -> str:
    """Quote a cell that starts like a formula, which a spreadsheet would otherwise run."""
    return "'" + cell if cell.startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠")) else cell


def _plain(value: object) -> str:
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)


def as_csv(stored: StoredGame, steps: Sequence[Step]) -> str:
    """A row for each action, with every player's total after it."""
    names, match = restore(stored, steps).game.seats.names, begin(stored.header)
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(["step", "time", "action", "player", "detail", *map(_text, names)])
    for number, step in enumerate(steps, 1):
        for line in step.lines:
            match = follow(match, [line])
            detail = ", ".join(
                f"{k} {_plain(v)}" for k, v in line.items() if k not in ("do", "player", "joined")
            )
            totals = [match.game.ledger[player] for player in range(len(names))]
            words = (verb(line), str(line.get("player", "")), detail)
            writer.writerow([number, _when(step.at), *map(_text, words), *totals])
    return out.getvalue()
