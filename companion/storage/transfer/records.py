"""Makes a journal's contents of game records, which have no ids, nights or people."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime

from companion.referee import record
from companion.referee.lines import Line
from companion.storage import format1
from companion.storage.contents import Contents
from companion.storage.recovery import recover
from companion.storage.rows import Row
from companion.storage.saved import Step

# A record's id is made from its content, and starts with one of these. A real id is hexadecimal.
TIMED, UNTIMED = "record-", "untimed-"
_YEARS = range(1971, 5000)  # in which a time is believed


def own_header(header: Line) -> Line:
    """Less the keys that tie it to another game."""
    return {key: value for key, value in header.items() if key not in ("continues", "branch")}


@dataclass
class GameRecord:
    header: Line
    started: float | None
    steps: list[Step] = field(default_factory=list)


def _time(text: object) -> float | None:
    try:
        when = datetime.fromisoformat(str(text))
    except ValueError:
        return None
    return when.timestamp() if when.year in _YEARS else None


def read_record(text: str, now: float) -> GameRecord:
    """Raises `Refused`, naming the line. Only the header is checked against the rules."""
    lines = record.numbered_lines(text)
    number, header = next(lines)
    started = _time(header.pop("at", None))
    with record.on_line(number):
        record.begin(header)
    game, latest = GameRecord(header, started), started or now
    for _, line in lines:
        at = _time(line.pop("at", None))
        if line.get("joined") is True and game.steps:
            game.steps[-1].lines.append(line)
        else:
            latest = (started and at) or latest
            game.steps.append(Step(latest, [line]))
    return game


def _made_up_ids(games: Iterable[tuple[int, GameRecord]]) -> dict[str, tuple[int, GameRecord]]:
    """The same record gets the same id on any device. Two that are alike are one, unless numbered apart."""
    found, numbers = {}, defaultdict[str, list[int]](list)
    for number, game in games:
        content = json.dumps([game.header, game.started, [step.lines for step in game.steps]])
        digest = hashlib.sha256(content.encode()).hexdigest()[:32]
        if number not in numbers[digest]:
            numbers[digest].append(number)
            found[f"{TIMED if game.started else UNTIMED}{digest}-{len(numbers[digest])}"] = number, game
    return found


def _came_from(copy: GameRecord, original: GameRecord) -> bool:
    if own_header(copy.header) != own_header(original.header) or "branch" in original.header:
        return False
    if "branch" in copy.header:
        return copy.started == original.started
    return "continues" not in original.header and bool(copy.steps) and copy.steps[:1] == original.steps[:1]


def _real_ids(games: dict[str, tuple[int, GameRecord]]) -> dict[str, str]:
    """A copy's header gives away the id of its original. Without it, what they share would count twice."""
    real: dict[str, str] = {}
    for _, copy in games.values():
        match copy.header:
            case {"branch": {"of": str(id_)}} | {"continues": str(id_)} if id_ not in [
                *real.values(),
                *games,
            ]:
                originals = (key for key, (_, game) in games.items() if _came_from(copy, game))
                if original := next((key for key in originals if key not in real), None):
                    real[original] = id_
    return real


def _as_format_1(games: dict[str, tuple[int, GameRecord]], now: float) -> Iterator[tuple[str, Row]]:
    real, last = _real_ids(games), 0
    for made_up, (number, game) in games.items():
        id_, last = real.get(made_up, made_up), max(number, last + 1)
        yield "games", (last, id_, game.started or now, json.dumps(game.header))
        for count, step in enumerate(game.steps, 1):
            yield "steps", (id_, count, step.at, json.dumps(step.lines))


def as_contents(games: Iterable[tuple[int, GameRecord]], now: float) -> Contents:
    """Each game comes with its number, or 0. Nights and people are worked out as for format 1."""
    in_order = sorted(games, key=lambda game: (game[0], game[1].started or now))
    contents, _ = format1.upgrade(_as_format_1(_made_up_ids(in_order), now))
    for game in contents.games.values():
        if recover(game.stored, game.read_steps()).warning:  # a record has no checksums to tell by
            contents.mark_damaged(game.row.id)
    return contents
