"""Playing cards, drawn to look like the ones on the table."""

from functools import cache

from companion.pages import theme
from companion.pages.scene import Face, Mark
from companion.referee.cards import SYMBOLS, Card, rank_text
from vision.deck import PIPS

SMALL = 84  # layout units of height; on a smaller card, pips would be specks
_COURTS = {"J": "♞", "Q": "♛", "K": "♚"}
_GILT = (*theme.GOLD[:3], 0.55)
_BACK_BORDER = 0.06  # of the card's width
_BACK_PATTERN = tuple(
    Mark("♦", x, 0.22 + 0.14 * row, 0.17, _GILT)
    for row in range(5)
    for x in ((0.5,) if row % 2 else (0.28, 0.72))
)
_PIP_SPREAD = (0.135, 0.28)  # from the centre to the outer pips, across and down
_PIP, _ACE_PIP = 0.15, 0.46


def back(width: float) -> Face:
    return Face(theme.PAPER, _BACK_PATTERN, theme.BACK, width * _BACK_BORDER, _GILT, frame_inset=(0.13, 0.1))


@cache
def small_face(card: Card) -> Face:
    ink = theme.suit_ink(card.suit)
    rank = Mark(rank_text(card.rank), 0.5, 0.28, 0.48, ink, widest=0.85)
    return Face(theme.PAPER, (rank, Mark(SYMBOLS[card.suit], 0.5, 0.71, 0.5, ink)))


@cache
def full_face(card: Card) -> Face:
    rank, suit, ink = rank_text(card.rank), SYMBOLS[card.suit], theme.suit_ink(card.suit)
    marks = [
        Mark(rank, 0.15, 0.11, 0.19, ink, widest=0.23),
        Mark(suit, 0.15, 0.25, 0.14, ink),
        Mark(rank, 0.85, 0.89, 0.19, ink, upside_down=True, widest=0.23),
        Mark(suit, 0.85, 0.75, 0.14, ink, upside_down=True),
    ]
    if figure := _COURTS.get(rank):
        marks += [Mark(figure, 0.5, 0.34, 0.3, ink), Mark(figure, 0.5, 0.66, 0.3, ink, upside_down=True)]
        return Face(theme.PAPER, tuple(marks), frame=ink, frame_inset=(0.3, 0.12))
    across, down = _PIP_SPREAD
    tall = _ACE_PIP if rank == "A" else _PIP
    marks += [
        Mark(suit, 0.5 + x * across, 0.5 + y * down, tall, ink, upside_down=y > 0) for x, y in PIPS[rank]
    ]
    return Face(theme.PAPER, tuple(marks))
