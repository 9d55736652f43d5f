"""A card or a penalty, as a value that can be scored alone."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from companion.referee.cards import Card
from companion.referee.kings.rules import FOR_EVERYONE, Effect

Chains = tuple[tuple[int, ...], ...]  # each is players who drink together, in the order they were linked


def chains_of(links: Iterable[tuple[int, ...]]) -> Chains:
    chains: list[tuple[int, ...]] = []
    for link in links:
        touched = [chain for chain in chains if set(chain) & set(link)]
        joined = dict.fromkeys(player for chain in (*touched, link) for player in chain)
        chains = [*(chain for chain in chains if chain not in touched), tuple(joined)]
    return tuple(chains)


@dataclass(frozen=True)
class Round:
    number: int  # in the ledger, where cards and penalties share one count
    playing: tuple[int, ...]  # at the time, as are the chains
    chains: Chains

    @property
    def first_to_drink(self) -> tuple[int, ...]:
        raise NotImplementedError

    @property
    def mates_drinking(self) -> tuple[int, ...]:
        """A chain holds through someone who has left, though they do not drink."""
        first = self.first_to_drink
        linked = (player for chain in self.chains if set(chain) & set(first) for player in chain)
        return tuple(player for player in linked if player in self.playing and player not in first)

    @property
    def drinkers(self) -> tuple[int, ...]:
        return self.first_to_drink + self.mates_drinking

    def with_mates(self, one: int, other: int) -> Self:
        """The same round, had these two been mates at the time."""
        return replace(self, chains=chains_of((*self.chains, (one, other))))


@dataclass(frozen=True)
class DrawnCard(Round):
    drawer: int
    card: Card
    effect: Effect
    named: tuple[int, ...] = ()
    mate: int | None = None
    rule: str = ""

    @property
    def first_to_drink(self) -> tuple[int, ...]:
        if self.effect in FOR_EVERYONE:
            return self.playing
        return (self.drawer,) if self.effect is Effect.ME else self.named


@dataclass(frozen=True)
class Penalty(Round):
    player: int | None  # None once it has been taken back
    cards_before: int  # how many had been drawn when it came

    @property
    def first_to_drink(self) -> tuple[int, ...]:
        return () if self.player is None else (self.player,)
