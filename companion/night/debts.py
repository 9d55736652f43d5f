"""A night's one list of payments: who pays whom, and which of them have been made."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from companion.night.payments import settle_up
from companion.night.segments import NightGames, played_in
from companion.night.totals import Night, sum_up
from companion.people.person import Person
from companion.referee.errors import Refused
from companion.storage.archive import Archive
from companion.storage.contents import Contents
from companion.storage.journal import Journal
from companion.storage.rows import EventKind


class Debt(NamedTuple):
    night: int
    place: int  # in that night's list
    payer: Person
    payee: Person
    chips: int  # for one in money, the nearest number at the time
    paid: bool = False
    cents: int | None = None  # None for chips that had no value
    games: tuple[str, ...] = ()  # for those: the ids of the games whose chips they were

    def involves(self, person: Person) -> bool:
        return person.id in (self.payer.id, self.payee.id)


class _Balances(NamedTuple):
    """What each person is owed. Chips that have no value cannot be set against money."""

    cents: Counter[Person]
    chips: Counter[Person]

    def after(self, debts: Iterable[Debt]) -> "_Balances":
        left = _Balances(self.cents.copy(), self.chips.copy())
        for debt in debts:
            book, amount = (left.chips, debt.chips) if debt.cents is None else (left.cents, debt.cents)
            book[debt.payer] += amount
            book[debt.payee] -= amount
        return left

    @property
    def is_square(self) -> bool:
        return not any([*self.cents.values(), *self.chips.values()])


def _at_their_value(debt: Debt, totals: Night) -> Debt:
    """A payment in bare chips counts as money once all of its games have been given a value."""
    its_games = totals.chip_values.keys() & debt.games or totals.chip_values  # an old one names none
    a_chip = min((totals.chip_values[game].cents or 0 for game in its_games), default=0)
    return debt._replace(cents=debt.chips * a_chip) if a_chip and not debt.cents else debt


def _still_owed(totals: Night, paid: Sequence[Debt]) -> _Balances:
    def by_person(amounts: Mapping[str, int]) -> Counter[Person]:
        return Counter({totals.people[name]: amount for name, amount in amounts.items()})

    return _Balances(by_person(totals.cents), by_person(totals.plain_chips)).after(
        _at_their_value(debt, totals) for debt in paid
    )


def _fewest_payments(contents: Contents, night: int, owed: _Balances, totals: Night) -> Iterator[Debt]:
    for book in owed:
        people = {str(person.id): person for person in contents.in_order(night, book)}
        for payer, payee, amount in settle_up({id_: book[person] for id_, person in people.items()}):
            debt = Debt(night, 0, people[payer], people[payee], amount)
            if book is owed.cents:
                each = totals.chip.cents or amount
                debt = debt._replace(chips=max((amount + each // 2) // each, 1), cents=amount)
            yield debt


def _kept(contents: Contents, night: int) -> list[Debt]:
    """The list as it stood when a payment was last marked or unmarked."""
    event, people = contents.event(night, EventKind.PAYMENTS), contents.people
    debts = []
    for place, (payer, payee, chips, paid, *more) in enumerate(json.loads(event.body) if event else ()):
        for id_ in (payer, payee):
            people.recall(id_, "Someone")
        cents, *games = more or [None]
        debts.append(Debt(night, place, people[payer], people[payee], chips, paid, cents, tuple(games)))
    # Two names that turn out to be one person owe each other nothing.
    return [debt for debt in debts if debt.paid or debt.payer != debt.payee]


def listed_for(contents: Contents, night: int, totals: Night) -> list[Debt]:
    """As `debts`, for a night that has been summed up already."""
    kept = _kept(contents, night)
    paid, due = [debt for debt in kept if debt.paid], [debt for debt in kept if not debt.paid]
    owed = _still_owed(totals, paid)
    fewest = list(_fewest_payments(contents, night, owed, totals))
    bare = tuple(game for game, value in totals.chip_values.items() if not value.cents)
    stands = owed.after(due).is_square and len(due) <= len(fewest)
    listed = kept if stands else paid + fewest
    listed = [debt if debt.paid or debt.cents else debt._replace(games=bare) for debt in listed]
    return [debt._replace(place=place) for place, debt in enumerate(listed)]


def debts(archive: Archive, night: int | None = None) -> list[Debt]:
    """The list for a night, by default the latest. It stands still while it is the shortest that settles."""
    contents = archive.contents()
    night = night or contents.night
    return listed_for(contents, night, sum_up(played_in(contents, night)))


def _keep(journal: Journal, night: int, listed: Iterable[Debt]) -> None:
    payments = [
        (debt.payer.id, debt.payee.id, debt.chips, debt.paid, debt.cents, *debt.games) for debt in listed
    ]
    journal.keep_payments(night, payments)


def _terms(debt: Debt) -> tuple[object, ...]:
    return debt.place, debt.payer.id, debt.payee.id, debt.chips, debt.cents


def mark(journal: Journal, debt: Debt, paid: bool = True) -> None:
    """Mark a listed payment as made, or not. Raises `Refused` if the list no longer has it."""
    listed = debts(journal, debt.night)
    if _terms(debt) not in map(_terms, listed):
        raise Refused("the list of payments has changed")
    listed[debt.place] = listed[debt.place]._replace(paid=paid)
    _keep(journal, debt.night, listed)


def _still_playing(played: NightGames) -> set[int]:
    if not played.segments:
        return set()
    game, cast = played.segments[-1].after
    live = game.played_for().is_money and not game.over
    return {played.people[cast[player]].id for player in game.seats.order if live}


def still_playing(archive: Archive, night: int) -> set[int]:
    """Who sits in tonight's latest game with a share of its pot, which would go when they left."""
    contents = archive.contents()
    return _still_playing(played_in(contents, night)) if night == contents.night else set()


def settle_alone(journal: Journal, person: Person, night: int | None = None) -> list[Debt]:
    """Mark as paid all that one person has yet to pay or be paid for a night, and give those payments."""
    contents = journal.contents()
    night = night or contents.night
    played = played_in(contents, night)
    if night == contents.night and person.id in _still_playing(played):
        raise Refused(f"{person.name} is still in the game: leave or end it first")
    listed = listed_for(contents, night, sum_up(played))
    theirs = [debt._replace(paid=True) for debt in listed if debt.involves(person) and not debt.paid]
    for debt in theirs:
        listed[debt.place] = debt
    _keep(journal, night, listed)
    return theirs
