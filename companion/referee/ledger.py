"""Sips and chips are entries in a ledger. A correction adds entries; it never rubs one out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.referee.trail import Trail

Amounts = Mapping[int, int]  # by player id


class Entry(NamedTuple):
    round: int  # the turn or hand, from 1
    player: int
    amount: int
    why: str


@dataclass(frozen=True)
class Ledger:
    entries: Trail[Entry] = field(default_factory=Trail)
    totals: Amounts = field(default_factory=dict)

    def __getitem__(self, player: int) -> int:
        return self.totals.get(player, 0)

    def book(self, number: int, amounts: Amounts, why: str) -> "Ledger":
        entries = [Entry(number, player, amount, why) for player, amount in amounts.items() if amount]
        return Ledger(self.entries.add(*entries), plus(self.totals, amounts))


def plus(one: Amounts, other: Amounts, times: int = 1) -> dict[int, int]:
    sums = {player: one.get(player, 0) + times * other.get(player, 0) for player in {**one, **other}}
    return {player: amount for player, amount in sums.items() if amount}


def minus(one: Amounts, other: Amounts) -> dict[int, int]:
    return plus(one, other, -1)


def share(chips: int, players: Sequence[int]) -> dict[int, int]:
    """Equal shares, with the odd chips one each to the first players."""
    each, odd = divmod(abs(chips), len(players))
    sign = -1 if chips < 0 else 1
    return {player: sign * (each + (place < odd)) for place, player in enumerate(players)}
