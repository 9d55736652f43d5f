"""What can happen in Jacks and Piss."""

from dataclasses import dataclass

from companion.referee.cards import Card
from companion.referee.events import Event
from companion.referee.jacks.hand import Hand
from companion.referee.jacks.poker import Strength


@dataclass(frozen=True)
class WildsSet(Event):
    piss: Card


@dataclass(frozen=True)
class ShowdownBegan(Event):
    pass


@dataclass(frozen=True)
class BestSoFar(Event):
    """A hand has been shown that beats or ties all the others. No chip has moved."""

    strength: Strength
    is_tie: bool


@dataclass(frozen=True)
class HandEnded(Event):
    hand: Hand
