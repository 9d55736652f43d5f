"""The table's own game of Fuck the Dealer, scored without the referee."""

from typing import NamedTuple

from companion.referee.cards import DECK, RANKS, Card, Rank
from tests.tables.heedless.script import Cue, Script
from vision.sight import Mode

TURNS = 49
_TURNS_BETWEEN_PAUSES = 12
_SIPS_BY_GUESSES = {1: 5, 2: 3}
_MISSES_TO_PASS = 2
_LIKELY_FIRST_GUESSES = RANKS[3:10]


class PlayedTurn(NamedTuple):
    dealer: int
    guesser: int
    card: Card
    guesses: tuple[Rank, ...]

    @property
    def is_hit(self) -> bool:
        return self.guesses[-1] == self.card.rank

    @property
    def sips(self) -> dict[int, int]:
        if self.is_hit:
            return {self.dealer: _SIPS_BY_GUESSES[len(self.guesses)]}
        return {self.guesser: abs(self.guesses[-1] - self.card.rank)}


class DealerScript(Script):
    def __init__(self, mode: Mode, seed: int, rounds: int = TURNS) -> None:
        super().__init__(mode, seed)
        self._deck = self.rng.sample(DECK, len(DECK))
        self.turns: list[PlayedTurn] = []
        self.roles = [
            (len(self.players) - 1, 0)
        ]  # the dealer and the guesser of each turn, and after the last
        self._misses = 0
        self.shuffle()
        self.rest(2, 4)
        for number, card in enumerate(self._deck[:rounds]):
            self.turns.append(PlayedTurn(*self.roles[-1], card, self._guesses(card)))
            self._rotate(self.turns[-1])
            self._turn(number)
            if (number + 1) % _TURNS_BETWEEN_PAUSES == 0 and number + 2 < rounds:
                self.pause(number)

    def _guesses(self, card: Card) -> tuple[Rank, ...]:
        first = self.rng.choice(_LIKELY_FIRST_GUESSES)
        if first == card.rank:
            return (first,)
        hinted = [rank for rank in RANKS if rank != first and (rank > first) == (card.rank > first)]
        return first, self.rng.choice(hinted)

    def _rotate(self, turn: PlayedTurn) -> None:
        dealer, self._misses = turn.dealer, 0 if turn.is_hit else self._misses + 1
        if self._misses == _MISSES_TO_PASS:
            dealer, self._misses = self.left_of(dealer), 0
        guesser = self.left_of(turn.guesser)
        self.roles.append((dealer, self.left_of(guesser) if guesser == dealer else guesser))

    def _play_card(self, number: int) -> None:
        card = self._deck[number]
        pile, depth = RANKS.index(card.rank), sum(other.rank == card.rank for other in self._deck[:number])
        self.play(
            card, ((pile % 7 - 3) * 1.15 + depth * 0.04, pile // 7 * 2 - 1.3 + depth * 0.17), not number
        )
        self.say(number, Cue.SHOWN)

    def _think(self, least: float, most: float) -> None:
        """The deck is in the dealer's hand meanwhile, and its bottom card may show."""
        self.rest(least, most)
        if self.now_and_then() and self.now_and_then():
            self.flash(self._deck[-1])

    def _held_up(self, number: int) -> None:
        is_early, is_first_try = self.now_and_then(), len(self.turns[number].guesses) == 1
        if is_early:
            self._play_card(number)
            self._think(0.5, 3)
        self.say(number, Cue.FIRST_GUESS, *([Cue.PUBLIC] if is_first_try else []))
        self._think(0.5, 3)
        if not is_early:
            self._play_card(number)
        if not is_first_try:
            self._think(1, 4)
            self.say(number, Cue.SECOND_GUESS, Cue.PUBLIC)

    def _flipped(self, number: int) -> None:
        self.say(number, Cue.FIRST_GUESS)
        if len(self.turns[number].guesses) > 1:
            self._think(2, 5)
            self.say(number, Cue.SECOND_GUESS)
        self._think(0.5, 3)
        self.say(number, Cue.PUBLIC, Cue.PAST)
        self._play_card(number)

    def _turn(self, number: int) -> None:
        self.say(number, Cue.BEGUN)
        if self.is_held_up:
            self._held_up(number)
        else:
            self._flipped(number)
        self._think(1.5, 6)
        self.say(number, Cue.COUNT)
        if self.now_and_then() and self.now_and_then():
            self.protest(self.rng.choice(self._deck[: number + 1][-8:]))
        self.say(number, Cue.PAST)
