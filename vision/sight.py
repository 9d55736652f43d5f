"""What the watcher reports after each frame."""

from dataclasses import dataclass
from enum import StrEnum
from math import inf
from typing import NamedTuple

Place = tuple[float, float]  # in pixels
LARGE_ENOUGH = 13  # pixels in a rank; a smaller one would read better closer


class Mode(StrEnum):
    SHOWN = "shown"  # cards are held up to the camera
    TABLE = "table"  # the camera looks down on cards as they are flipped


class Advice(StrEnum):
    CLOSER = "Closer"
    FURTHER = "Too close"
    STILL = "Hold still"
    LIGHT = "More light"
    CORNER = "Show a corner"
    OTHER_SUITS = "This deck is not supported: it needs ♠ ♥ ♦ ♣"


@dataclass(frozen=True)
class Sighting:
    """A settled card. `arrival` stays the same for as long as it is the same showing."""

    card: str
    arrival: int
    size: float  # the rank's height in pixels: larger is nearer
    place: Place  # of one of its indices
    took: float  # seconds from first seen to settled
    t: float = 0  # when it settled
    letter: str = ""  # the rank as the deck prints it
    still_since: float = -inf  # when it came to where it is now
    # Only where the camera looks down, and estimated if one index is all that shows.
    centre: Place = (0, 0)
    length: float = 0  # pixels between opposite indices, which is about the card's length


class CardSpot(NamedTuple):
    """Where a card is in the frame. It says nothing of which card it is, or whether it has been read."""

    x: float  # of its centre, as a share of the frame's width from the left
    y: float  # and of the frame's height from the top
    length: float  # as a share of the frame's height


@dataclass(frozen=True)
class Sight:
    t: float = 0
    cards: tuple[Sighting, ...] = ()  # settled and in view now
    new: tuple[Sighting, ...] = ()  # those that arrived with this frame
    settling: tuple[float, ...] = ()  # sizes of cards just found and not yet read
    seen: bool = False  # something card-like is in view
    advice: Advice | None = None
    likeliest: tuple[str, ...] = ()  # for a card that will not settle
    covered: bool = False
    mode: Mode = Mode.SHOWN
    lying: tuple[Sighting, ...] = ()  # in view too, but they were on the table before the watch began
    sizes: tuple[float, ...] = ()  # of every card in view: read or not, and new or lying there all along
    light: float = 128  # the picture's mean grey level
    view: int = 0  # changes when the camera has moved, so that places no longer mean what they did
    spots: tuple[CardSpot, ...] = ()  # of every card in view, even one that is too close to show an index
    aspect: float = 16 / 9  # the frame's width over its height
