"""One summary for a whole night, across games."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from companion.journal import Archive
from companion.referee.actions import End
from companion.referee.errors import Refused
from companion.referee.game import Game
from companion.referee.ledger import minus, plus
from companion.referee.seats import folded
from companion.table import restore

BREAK = 6 * 3600  # this many seconds without play starts a new night


@dataclass
class Night:
    games: int = 0
    names: list[str] = field(default_factory=list)
    shots: Counter[str] = field(default_factory=Counter)
    # For "sips" and "chips": everyone's total after each turn or hand.
    courses: dict[str, list[dict[str, int]]] = field(default_factory=lambda: {"sips": [{}], "chips": [{}]})

    def total(self, unit: str) -> dict[str, int]:
        return {name: self.courses[unit][-1].get(name, 0) for name in self.names}


def rounds(game: Game, poured: Callable[[int], int]) -> Iterator[dict[int, int]]:
    """What each turn or hand gave each player. Sips are scaled by the turn, but not those set by hand."""
    played: dict[int, dict[int, int]] = defaultdict(dict)
    by_hand: dict[int, dict[int, int]] = defaultdict(dict)
    for entry in game.ledger.entries:
        book = by_hand if entry.why == "by hand" else played
        book[entry.round] = plus(book[entry.round], {entry.player: entry.amount})
    for number in sorted({*played, *by_hand}):
        amounts = played[number]
        if game.unit == "sips":
            amounts = {player: poured(sips) for player, sips in amounts.items()}
        yield plus(amounts, by_hand[number])


def changes(before: Game, after: Game) -> dict[str, int]:
    return {after.called(p): by for p, by in minus(after.ledger.totals, before.ledger.totals).items()}


def latest_games(archive: Archive, playing: dict[str, Game]) -> list[Game]:
    """The latest night's games, oldest first. `playing` has those that the file may be behind on."""
    games: list[Game] = []
    playing, next_start = dict(playing), None
    for stored in archive.games(most=200):
        steps = archive.steps(stored.id)
        ended = steps[-1].at if steps else stored.started
        if next_start is not None and next_start - ended > BREAK:
            break
        next_start = stored.started
        with suppress(Refused):
            games.insert(0, playing.pop(stored.id) if stored.id in playing else restore(stored, steps).game)
    return games + list(playing.values())


def sum_up(games: Sequence[Game], poured: Callable[[int], int]) -> Night:
    """Players are matched by name. A pot that is still live counts as split."""
    night = Night(games=len(games))
    spelling: dict[str, str] = {}
    for game in games:
        game = game if game.over else game.play(End())
        names = [spelling.setdefault(folded(name), name) for name in game.seats.names]
        course = night.courses[game.unit]
        for amounts in rounds(game, poured):
            course.append(
                course[-1] | {names[p]: course[-1].get(names[p], 0) + by for p, by in amounts.items()}
            )
        night.shots.update({names[player]: shots for player, shots in game.shots.items()})
    night.names = list(spelling.values())
    return night
