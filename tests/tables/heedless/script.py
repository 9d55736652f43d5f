"""A game as the table will play it: what the camera is shown, and what is said in between."""

from enum import Enum, auto
from random import Random
from typing import NamedTuple

from companion.referee.cards import DECK, Card
from vision.sight import Mode

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")
NEAR, FAR = 0.56, 0.2  # a held card's height, as a share of the picture's
OFTEN = 0.25  # the chance of each kind of mischief, in each round
_HELD, _HELD_AFTER_A_SHUFFLE = (1.0, 1.8), (1.6, 2.2)  # seconds
_FLASH = (0.2, 0.4)  # seconds
_PAUSE = 20.0  # seconds
_FACES_IN_A_SHUFFLE = 2

Hands = tuple[tuple[int, tuple[Card, ...]], ...]  # each with its chair


class Move(Enum):
    REST = auto()
    SHUFFLE = auto()
    HOLD = auto()  # one card, or a fan
    HOLD_TWO_HANDS = auto()
    PASS = auto()  # a face crosses the picture and never stops
    PUT = auto()
    TAKE = auto()
    NUDGE = auto()
    ARM = auto()
    DISCARD = auto()
    TURN_OVER = auto()


class Shot(NamedTuple):
    move: Move
    cards: tuple[Card, ...] = ()
    seconds: float = 0
    tall: float = NEAR
    place: tuple[float, float] = (0, 0)  # on the table, in card lengths
    hands: Hands = ()  # of a shot that lays some by their chairs
    is_played: bool = False  # the cards are part of the game, and no strays


class Cue(Enum):
    FIRST_GUESS = auto()
    SECOND_GUESS = auto()
    NAMING = auto()
    DECLARING = auto()
    BETTING = auto()
    PAYING = auto()
    BEGUN = auto()  # a round has
    SHOWN = auto()  # its card has been shown, and put down
    PUBLIC = auto()  # its card is secret no longer
    PAST = auto()  # a tap for it is late from now on
    COUNT = auto()  # the app has had time to take its cards
    PAUSE = auto()


class Said(NamedTuple):
    cue: Cue
    round: int  # from 0


class Script:
    def __init__(self, mode: Mode, seed: int) -> None:
        self.mode, self.seed, self.rng = mode, seed, Random(seed)
        self.players = NAMES[: self.rng.randint(3, len(NAMES))]
        self.steps: list[Shot | Said] = []

    @property
    def is_held_up(self) -> bool:
        return self.mode is Mode.SHOWN

    @property
    def shots(self) -> list[Shot]:
        return [step for step in self.steps if isinstance(step, Shot)]

    def left_of(self, player: int) -> int:
        return (player + 1) % len(self.players)

    def now_and_then(self) -> bool:
        return self.rng.random() < OFTEN

    def say(self, number: int, *cues: Cue) -> None:
        self.steps += [Said(cue, number) for cue in cues]

    def rest(self, least: float, most: float) -> None:
        self.steps.append(Shot(Move.REST, seconds=self.rng.uniform(least, most)))

    def pause(self, number: int) -> None:
        self.rest(_PAUSE / 2, _PAUSE / 2)
        self.say(number, Cue.PAUSE)
        self.rest(_PAUSE / 2, _PAUSE / 2)

    def shuffle(self) -> None:
        self.steps.append(Shot(Move.SHUFFLE, tuple(self.rng.sample(DECK, _FACES_IN_A_SHUFFLE))))

    def play(self, card: Card, place: tuple[float, float], is_first: bool) -> None:
        """Hold a card up, or lay it down. Nobody waits for the chime."""
        seconds = self.rng.uniform(*(_HELD_AFTER_A_SHUFFLE if is_first else _HELD))
        move = Move.HOLD if self.is_held_up else Move.PUT
        self.steps.append(Shot(move, (card,), seconds, place=place, is_played=True))

    def flash(self, card: Card) -> None:
        """Let a stray face show: going by, or briefly and near, or for longer and far off."""
        near = Shot(Move.HOLD, (card,), self.rng.uniform(*_FLASH))
        held = [near, Shot(Move.HOLD, (card,), self.rng.uniform(*_HELD), FAR)]
        self.steps.append(
            self.rng.choice([Shot(Move.PASS, (card,)), *(held if self.is_held_up else [Shot(Move.ARM)])])
        )
        self.rest(0.3, 1)

    def protest(self, card: Card) -> None:
        """Pick up a card that has been played, to make a point."""
        self.steps.append(
            Shot(Move.HOLD if self.is_held_up else Move.NUDGE, (card,), self.rng.uniform(*_HELD))
        )
        self.rest(0.3, 1)
