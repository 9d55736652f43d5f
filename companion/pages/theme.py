"""Colours, sizes of type and spacing for a dim room. Every ink meets WCAG AA on the fills it is used with."""

from enum import IntEnum
from typing import NamedTuple

Colour = tuple[float, float, float, float]


def _hex(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code)
    return red / 255, green / 255, blue / 255, 1.0


CLEAR: Colour = (0, 0, 0, 0)
NIGHT, PANEL, FELT, SLATE = map(_hex, ("0B1310", "17241F", "124030", "30443C"))
CHALK, DIM, GOLD, CORAL = map(_hex, ("F6F3EA", "B4C3BA", "FFCB52", "FF9C8C"))
PAPER, LAMP, INK, RED = map(_hex, ("FBF8EF", "F5DCA6", "151A18", "B3121B"))
BACK, FAINT, GREY = map(_hex, ("6E1C26", "DDD8CA", "565C58"))
_PLAYERS = "7CC4FF FF9EC4 8FE39A FFB26B C5A8FF 6FE3DA F2E36B FF8F80 B9D47A A9B8FF E6B8A0 D4D9DE".split()


def player_colour(player: int) -> Colour:
    return _hex(_PLAYERS[player % len(_PLAYERS)])


def suit_ink(suit: str) -> Colour:
    return RED if suit in "HD" else INK


class Look(NamedTuple):
    fill: Colour
    ink: Colour
    rim: Colour = CLEAR


PLAIN = Look(SLATE, CHALK)
NEXT = Look(GOLD, INK)  # the one obvious thing to do
CHOSEN = Look(CHALK, INK, GOLD)
DANGER = Look(BACK, CHALK)
QUIET = Look(PANEL, DIM)
WARNING = Look(CORAL, INK)
UNSEEN = Look(CLEAR, CHALK)  # a key over something that is drawn already
ROW = Look(PANEL, CHALK)
TABLE = Look(FELT, CHALK)


class Size(IntEnum):
    """Of type, in layout units."""

    TINY = 12
    FINE = 14
    SMALL = 16
    BODY = 18
    LEAD = 20
    LARGE = 24
    BIG = 28
    TITLE = 34
    HEADING = 40
    HUGE = 48
    GIANT = 60
    BANNER = 72


HAIR = 2  # the gap between parts of one thing
PAD = 8  # from a panel's edge to what is in it
MAIN_KEY = 60  # the height of the one key that a page leads to
