"""What the watcher reports after each frame."""

from dataclasses import dataclass
from enum import StrEnum


class Mode(StrEnum):
    SHOWN = "shown"  # cards are held up to the camera
    TABLE = "table"  # the camera looks down on cards as they are flipped


class Advice(StrEnum):
    CLOSER = "Closer"
    STILL = "Hold still"
    LIGHT = "More light"
    CORNER = "Show a corner"


@dataclass(frozen=True)
class Sighting:
    """A settled card. `arrival` stays the same for as long as it is the same showing."""

    card: str
    arrival: int
    size: float  # the rank's height in pixels: larger is nearer
    place: tuple[float, float]
    took: float  # seconds from first seen to settled
    t: float = 0  # when it settled
    letter: str = ""  # the rank as the deck prints it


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
