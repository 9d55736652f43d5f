"""The table's own game of King's Cup, with the default rules, scored without the referee."""

from typing import NamedTuple

from companion.referee.cards import DECK, Card, rank_text
from tests.tables.heedless.script import Cue, Script
from vision.sight import Mode

KINGS = 4
GROUPS, MATE, RULE = ("5", "6"), "8", "J"
_ONE_LOSER, _EVERYONE, _ME = ("2", "4", "7", "9", "10"), "A", "3"
_CARDS_BETWEEN_PAUSES = 12


class Drawn(NamedTuple):
    drawer: int
    card: Card
    named: tuple[int, ...]  # those whose faces the table would tap
    drinkers: frozenset[int]

    @property
    def rank(self) -> str:
        return rank_text(self.card.rank)


class KingsScript(Script):
    def __init__(self, mode: Mode, seed: int, rounds: int = len(DECK)) -> None:
        super().__init__(mode, seed)
        self._deck = self.rng.sample(DECK, len(DECK))
        self.draws: list[Drawn] = []
        self._mates = [{player} for player in range(len(self.players))]  # all who drink with each player
        self.shuffle()
        self.rest(2, 4)
        for number, card in enumerate(self._deck[:rounds]):
            self.draws.append(self._drawn(number % len(self.players), card))
            self._round(number)
            if sum(draw.rank == "K" for draw in self.draws) == KINGS:
                break
            if (number + 1) % _CARDS_BETWEEN_PAUSES == 0:
                self.pause(number)

    def _drawn(self, drawer: int, card: Card) -> Drawn:
        rank, everyone = rank_text(card.rank), range(len(self.players))
        named: tuple[int, ...] = ()
        if rank in GROUPS:  # guys and girls sit alternately
            named = tuple(everyone[GROUPS.index(rank) :: 2])
        elif rank in (*_ONE_LOSER, MATE):
            named = (self.rng.choice([player for player in everyone if player != drawer]),)
        if rank == MATE:
            chain = self._mates[drawer] | self._mates[named[0]]
            self._mates = [chain if player in chain else mates for player, mates in enumerate(self._mates)]
        first = {_EVERYONE: tuple(everyone), _ME: (drawer,), MATE: ()}.get(rank, named)
        return Drawn(drawer, card, named, frozenset().union(*(self._mates[player] for player in first)))

    def _round(self, number: int) -> None:
        self.say(number, Cue.BEGUN)
        self.play(self._deck[number], (number % 6 * 1.2 - 3, (number // 6 % 2 - 0.5) * 1.9), not number)
        self.say(number, Cue.SHOWN)
        self.rest(0.3, 2)
        if self.draws[number].named or self.draws[number].rank == RULE:
            self.say(number, Cue.NAMING)
        is_next_early = self.now_and_then()
        self.rest(*((0.2, 1) if is_next_early else (3, 8)))
        self.say(number, Cue.COUNT)
        if self.now_and_then() and self.now_and_then():
            self.protest(self.rng.choice(self._deck[: number + 1][-6:]))
        if self.now_and_then() and self._deck[-1] not in self._deck[: number + 1]:
            self.flash(self._deck[-1])
        self.say(number, Cue.PAST)
