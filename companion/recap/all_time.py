"""The all-time table. Every game must be replayed for it, so it is counted a little at a time."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from companion.money import ChipValue
from companion.night.segments import real_games, whole
from companion.night.totals import people_in, sum_up
from companion.people.person import Person, labels
from companion.recap.boards import Career
from companion.recap.feats import Feat, RecappedKinds
from companion.recap.highlights import Highlight, best_of, claims, highlights
from companion.settings import Settings
from companion.storage.archive import Archive
from companion.storage.saved import GameRows


@dataclass
class _Running:
    figures: Counter[str] = field(default_factory=Counter)
    nights: set[int] = field(default_factory=set)


class AllTimeTotals:
    """The latest games are counted first."""

    def __init__(self, archive: Archive, settings: Settings, kinds: RecappedKinds) -> None:
        self._contents, self._kinds = archive.contents(), kinds
        self._settings = settings.at(ChipValue())  # a chip has been worth different things in different games
        self._waiting = real_games(self._contents)
        self._running: dict[int, _Running] = defaultdict(_Running)
        self._feats: list[Feat] = []
        self.games = len(self._waiting)
        self.damaged = 0  # games that count only in part, or not at all

    @property
    def left(self) -> int:
        return len(self._waiting)

    def count(self, seconds: float) -> None:
        """Count one more game, and then others until this long has passed."""
        until = time.monotonic() + seconds
        while self._waiting:
            self._add(self._waiting.pop())
            if time.monotonic() >= until:
                break

    def _add(self, saved: GameRows) -> None:
        played = whole(self._contents, saved)
        self.damaged += bool(played.warnings)
        for segment in played.segments:
            totals, unit = sum_up(played), segment.unit
            for name, amount in totals.total(unit).items():
                running = self._running[totals.people[name].id]
                running.nights.update(self._nights_of(totals.people[name], saved))
                running.figures.update({"games": 1, unit.name: amount})
                if points := totals.tally(name).points:
                    running.figures.update(sips=-points, points=points)
                running.figures.update({word: counts[name] for word, counts in totals.extras.items()})
            self._feats = best_of(
                [*claims(segment, played.people, self._settings, self._kinds), *self._feats]
            )

    def _nights_of(self, person: Person, saved: GameRows) -> set[int]:
        if len(saved.nights) == 1:
            return saved.nights
        return {night for night in saved.nights if person in people_in(self._contents, saved, night)}

    def _people(self) -> dict[int, Person]:
        return {id_: self._contents.people[id_] for id_ in self._running}

    def careers(self) -> list[Career]:
        """In the order that people first played."""
        people = self._people()
        names, careers = labels(people.values()), []
        for id_, running in sorted(self._running.items()):
            figures = Counter({"nights": len(running.nights), **running.figures})
            careers.append(Career(names[people[id_].id], people[id_], figures))
        return careers

    def records(self) -> list[Highlight]:
        people = self._contents.people
        feats = [feat._replace(players=tuple(people[id_].id for id_ in feat.players)) for feat in self._feats]
        return highlights(feats, {person.id: person for person in self._people().values()})
