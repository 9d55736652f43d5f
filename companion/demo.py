"""A game that plays itself: drawn cards go through the real reader to the real referee."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from companion.referee.actions import Action, Flip
from companion.referee.cards import DECK, Card
from companion.referee.dealer.actions import Guess
from companion.referee.dealer.game import DealerGame
from companion.referee.dealer.odds import best_guess
from companion.referee.jacks.actions import Bet, Call, Check, Declare, Show
from companion.referee.jacks.game import JacksGame
from companion.referee.jacks.poker import strength
from companion.table import Table
from vision.crop import Array
from vision.sources import Frame
from vision.synthetic.clips import FPS, Studio

PLAYERS = ["Ann", "Bo", "Cy", "Di"]
_SEED = 7
_SHUFFLE = 2.5  # seconds between hands


def _dealer_move(game: DealerGame, deck: Sequence[Card]) -> Action:
    card = deck[len(game.turns)]
    if game.guesses and not game.holding:
        return Flip(card)
    return Guess(best_guess(game.public()) or card.rank)


def _jacks_move(game: JacksGame, deck: Sequence[Card]) -> Action:
    deck = random.Random(len(game.hands)).sample(deck, len(deck))
    hand = game.hand
    if hand is None:
        return Flip(deck[-1])
    cards = {player: tuple(deck[4 * player : 4 * player + 4]) for player in hand.players}
    best_first = sorted(cards, key=lambda player: strength(cards[player], hand.piss), reverse=True)
    player = hand.to_show[0] if hand.to_act is None else hand.to_act
    name = game.called(player)
    if hand.phase == "declare":  # nerve fails as the pot grows
        return Declare(name, player in best_first[: (3, 2, 2, 1)[min(len(game.hands), 3)]])
    if hand.phase == "show":
        return Show(name, cards[player])
    if hand.level:
        return Call(name)
    return Bet(name, 2) if player == best_first[0] and len(game.hands) == 1 else Check(name)


BOTS: dict[str, Callable[[Any, Sequence[Card]], Action]] = {"dealer": _dealer_move, "jacks": _jacks_move}


@dataclass
class Demo:
    """`see` takes a frame to the reader and its result to the table. `tap` plays an action."""

    table: Table
    see: Callable[[Frame], object]
    tap: Callable[[Action], object]
    pause: float  # seconds after each move, so that people can follow
    read: int = 0
    tapped: int = 0
    _frames: int = 0

    @staticmethod
    def header(game: str) -> dict[str, object]:
        return {"game": game, "players": PLAYERS, "dealer": PLAYERS[-1]}

    def _film(self, images: Iterable[Array]) -> Iterator[None]:
        for image in images:
            self._frames += 1
            self.see(Frame(image, self._frames / FPS))
            yield

    def play(self) -> Iterator[None]:
        """Yields after each frame, until the game is over."""
        studio, deck = Studio(_SEED), random.Random(_SEED).sample(DECK, len(DECK))
        while not (game := self.table.match.game).over:
            move = BOTS[game.name](game, deck)
            cards = [move.card] if isinstance(move, Flip) else move.cards if isinstance(move, Show) else ()
            if cards:
                yield from self._film(studio.show([str(card) for card in cards], 0.3 + 0.2 * len(cards)))
            if self.table.match.game is game:
                self.tap(move)
                self.tapped += len(cards)
            else:
                self.read += len(cards)
            shuffling = isinstance(move, Show) and not self.table.match.game.under_way
            yield from self._film(studio.empty(self.pause + _SHUFFLE * shuffling))
