"""Format 1 stored no order, nights or people. They are worked out once, from its times and names."""

import json
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from companion.referee.lines import Line
from companion.storage.contents import Contents
from companion.storage.rows import Row
from companion.storage.saved import Step

VERSION = 1
SCHEMA = {
    "games": "CREATE TABLE games (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, "
    "started REAL NOT NULL, header TEXT NOT NULL)",
    "steps": "CREATE TABLE steps (game TEXT NOT NULL, step INTEGER NOT NULL, at REAL NOT NULL, "
    "lines TEXT NOT NULL, PRIMARY KEY (game, step)) WITHOUT ROWID",
    "settings": "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
}
_NIGHT_BEGAN = "night began"  # the setting that held the time of the last "Start a new night"
_LATEST_TIME = 1e11  # the year 5138


@dataclass
class _Game:
    number: int
    id: str
    started: float
    header: Line
    steps: list[Step] = field(default_factory=list)
    damaged: bool = False


class _Moment(NamedTuple):
    order: float
    game: int  # its number
    step: int  # 0 for its start
    at: float


def _is_time(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value < _LATEST_TIME


def _is_list(value: object, kind: type) -> bool:
    return isinstance(value, list) and all(isinstance(item, kind) for item in value)


def _is_header(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    return isinstance(value.get("game"), str) and _is_list(value.get("players"), str)


def _decoded(row: Row) -> Row:
    """With its last column, which is JSON, read. Empty if it cannot be."""
    with suppress(ValueError, TypeError, RecursionError):
        return (*row[:-1], json.loads(row[-1]))
    return ()


def _sorted_out(rows: Iterable[tuple[str, Row]]) -> tuple[list[_Game], dict[str, Any], bool]:
    """The games, each up to its first lost step; the settings; and whether every row was sound."""
    games: dict[str, _Game] = {}
    steps: dict[str, dict[object, Step | None]] = defaultdict(dict)
    settings, sound = {}, True
    for table, row in rows:
        match table, _decoded(row):
            case "games", (int(number), str(id_), started, header) if _is_time(started) and _is_header(
                header
            ):
                games[id_] = _Game(number, id_, started, header)
            case "steps", (id_, number, at, lines) if _is_time(at) and _is_list(lines, dict):
                steps[id_][number] = Step(at, lines)
            case "steps", _:
                steps[row[0]].setdefault(row[1], None)
                sound = False
            case "settings", (str(name), value):
                settings[name] = value
            case _:
                sound = False
    for game in games.values():
        found = steps.pop(game.id, {})
        while step := found.get(len(game.steps) + 1):
            game.steps.append(step)
        game.damaged = len(game.steps) < len(found)
    whole = not steps and not any(game.damaged for game in games.values())
    return list(games.values()), settings, sound and whole


def _moments(games: Iterable[_Game]) -> list[_Moment]:
    """In order of time, except that games begin in the order of their numbers, and steps follow theirs."""
    moments: list[_Moment] = []
    last_start = latest = float("-inf")
    for game in sorted(games, key=lambda game: game.number):
        clock_went_back = game.started < last_start
        last_start = latest if clock_went_back else game.started
        order = last_start
        for step, at in enumerate([game.started, *(step.at for step in game.steps)]):
            order = max(order, at)
            moments.append(_Moment(order, game.number, step, at))
        latest = max(latest, order)
    return sorted(moments)


def upgrade(rows: Iterable[tuple[str, Row]]) -> tuple[Contents, bool]:
    """What these rows hold, and whether all of them were sound."""
    found, settings, sound = _sorted_out(rows)
    games, contents = {game.number: game for game in found}, Contents()
    for name, value in settings.items():
        contents.remember(name, value)
    began = settings.get(_NIGHT_BEGAN)
    if not _is_time(began):
        began = None
    for moment in _moments(games.values()):
        if began is not None and moment.at >= began:
            contents.new_night(began)
            began = None
        game = games[moment.game]
        if moment.step:
            contents.add_step(game.id, moment.step - 1, moment.at, game.steps[moment.step - 1].lines)
        else:
            contents.begin(game.id, moment.at, game.header, game.number)
    if began is not None:
        contents.new_night(began)
    for game in games.values():
        if game.damaged:
            contents.mark_damaged(game.id)
    return contents, sound
