"""Sips and chips are entries in a ledger. A correction adds entries; it never rubs one out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from math import ceil
from typing import NamedTuple

from companion.referee.immutable_list import ImmutableList

Amounts = Mapping[int, int]  # by player id


@dataclass(frozen=True)
class Unit:
    """What a ledger counts. A game declares its unit by `name`, which is also the unit's word in JSON."""

    name: str
    is_drunk: bool  # the table's scale and cap apply, and whoever is not drinking gets points instead
    is_money: bool  # players win it from each other, may give it a value, and settle up
    preferences: tuple[str, ...]  # the table's preferences that a game's set-up offers

    @property
    def title(self) -> str:
        return self.name.capitalize()

    def shown(self, balance: int) -> int:
        """A balance as the screen shows it. Only money goes below 0."""
        return balance if self.is_money else max(balance, 0)


CHIPS = Unit("chips", is_drunk=False, is_money=True, preferences=("cents", "currency"))
SIPS = Unit("sips", is_drunk=True, is_money=False, preferences=("scale",))
UNITS = {unit.name: unit for unit in (CHIPS, SIPS)}  # in the order that they are shown


class Why(StrEnum):
    PLAY = "play"
    CORRECTION = "correction"
    MISDEAL = "misdeal"
    ANTE = "ante"
    JOINED = "joined"
    POT_SPLIT = "pot split"
    BY_HAND = "by hand"


class Entry(NamedTuple):
    round: int  # the turn or hand, from 1
    player: int
    amount: int
    why: Why


class Pouring(NamedTuple):
    """How the table turns the rules' sips into what is drunk. No rule depends on it."""

    scale: int = 100  # percent
    most_sips: int | None = None
    points: bool = False  # nobody drinks
    sober: frozenset[int] = frozenset()  # nor do these players

    def poured(self, sips: int) -> int:
        """One round's sips for one player. A scale never rounds a sip away."""
        if self.points:
            return sips
        scaled = ceil(sips * self.scale / 100)
        return min(scaled, self.most_sips or scaled)

    def drinks(self, player: int) -> bool:
        return not self.points and player not in self.sober


@dataclass(frozen=True)
class Ledger:
    entries: ImmutableList[Entry] = field(default_factory=ImmutableList)
    totals: Amounts = field(default_factory=dict)
    # What `score` has booked for each round.
    scores: ImmutableList[Amounts] = field(default_factory=ImmutableList)
    # How each round was poured, and then the game's end. It is the same game however it was poured.
    pourings: tuple[Pouring, ...] = field(default=(), compare=False)

    def __getitem__(self, player: int) -> int:
        return self.totals.get(player, 0)

    def pouring_of(self, number: int) -> Pouring:
        pourings = self.pourings[: max(number, 1)]
        return pourings[-1] if pourings else Pouring()

    @property
    def last_pouring(self) -> Pouring:
        return self.pouring_of(len(self.pourings))

    def book(self, number: int, amounts: Amounts, why: Why) -> "Ledger":
        """Add what is no part of a round's own score, such as an ante."""
        entries = [Entry(number, player, amount, why) for player, amount in amounts.items() if amount]
        return replace(self, entries=self.entries.add(*entries), totals=plus(self.totals, amounts))

    def scored(self, number: int) -> Amounts:
        """What has been booked so far as this round's score."""
        return self.scores[number - 1] if number <= len(self.scores) else {}

    def score(self, number: int, due: Amounts, why: Why) -> "Ledger":
        """Book what a round should have moved, less what has been booked for it so far.

        Play, misdeals and corrections all come through here, so no order of them can drift.
        """
        ledger = self.book(number, minus(due, self.scored(number)), why)
        scores = self.scores
        while len(scores) < number:
            scores = scores.add({})
        return replace(ledger, scores=scores.swap(number - 1, due))


def plus(one: Amounts, other: Amounts, times: int = 1) -> dict[int, int]:
    sums = {player: one.get(player, 0) + times * other.get(player, 0) for player in {**one, **other}}
    return {player: amount for player, amount in sums.items() if amount}


def minus(one: Amounts, other: Amounts) -> dict[int, int]:
    return plus(one, other, -1)


def share(chips: int, players: Sequence[int]) -> dict[int, int]:
    """Equal shares, with the odd chips one each to the first players."""
    each, odd = divmod(abs(chips), len(players))
    sign = -1 if chips < 0 else 1
    shares = dict.fromkeys(players, sign * each)
    for player in players[:odd]:
        shares[player] += sign
    return shares
