"""One summary for a whole night, across games."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from companion.archive import Archive
from companion.referee.actions import End
from companion.referee.errors import Refused
from companion.referee.game import Game
from companion.referee.ledger import Why, plus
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
        totals = {name: self.courses[unit][-1].get(name, 0) for name in self.names}
        return {name: max(sips, 0) for name, sips in totals.items()} if unit == "sips" else totals


def rounds(game: Game, poured: Callable[[int], int]) -> Iterator[dict[int, int]]:
    """What each turn or hand gave each player. Sips are scaled by the turn, but not those set by hand."""
    played: dict[int, dict[int, int]] = defaultdict(dict)
    by_hand: dict[int, dict[int, int]] = defaultdict(dict)
    for entry in game.ledger.entries:
        book = by_hand if entry.why == Why.BY_HAND else played
        book[entry.round] = plus(book[entry.round], {entry.player: entry.amount})
    for number in sorted({*played, *by_hand}):
        amounts = played[number]
        if game.unit == "sips":
            amounts = {player: poured(sips) for player, sips in amounts.items()}
        yield plus(amounts, by_hand[number])


def latest_games(archive: Archive, since: float = 0) -> list[Game]:
    """The latest night's games, in the order they were last played."""
    games: list[Game] = []
    counted, began = set(), None
    for stored in archive.games(most=200):
        if stored.played < since or (began is not None and began - stored.played > BREAK):
            break
        steps = archive.steps(stored.id)
        began = stored.played if began is None else began
        for at in (*(step.at for step in reversed(steps)), stored.started):
            began = at if 0 < began - at <= BREAK else began
        # Of a game and its copy from a second app, the one played last is the real one.
        original = str(stored.header.get("continues", stored.id))
        if original not in counted:
            counted.add(original)
            with suppress(Refused):
                games.insert(0, restore(stored, steps).game)
    return games


def _names(games: Sequence[Game]) -> list[list[str]]:
    """Each game's players, by the names they have at the end of the night."""
    people: list[str] = []
    seated = []
    for game in games:
        known = {folded(name): person for person, name in enumerate(people)}
        persons = []
        for first, last in zip(game.seats.first_names, game.seats.names, strict=True):
            person = known.get(folded(first), known.get(folded(last)))
            if person is None or person in persons:
                person = len(people)
                people.append(last)
            elif first != last:
                people[person] = last
            persons.append(person)
        seated.append(persons)
    return [[people[person] for person in persons] for persons in seated]


def sum_up(games: Sequence[Game], poured: Callable[[int], int]) -> Night:
    """Players are matched by name, through any renaming. A pot that is still live counts as split."""
    night = Night(games=len(games))
    for game, names in zip(games, _names(games), strict=True):
        game = game if game.over else game.play(End())
        night.names += [name for name in dict.fromkeys(names) if name not in night.names]
        course = night.courses[game.unit]
        for amounts in rounds(game, poured):
            course.append(dict(course[-1]))
            for player, amount in amounts.items():
                course[-1][names[player]] = course[-1].get(names[player], 0) + amount
        night.shots.update({names[player]: shots for player, shots in game.shots.items()})
    return night
