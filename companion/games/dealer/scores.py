"""Everyone's sips, with who deals and who guesses."""

from math import ceil
from typing import NamedTuple

from companion.pages import theme
from companion.pages.box import Box
from companion.pages.sketch import Sketch
from companion.pages.theme import Look, Size
from companion.pages.view import View
from companion.pages.words import short
from companion.referee.dealer.game import DealerGame


class _Style(NamedTuple):
    margin: float
    total: float  # widths
    badge: float
    badge_size: int
    dealer: str
    guesser: str


_ROOMY = _Style(6, 44, 68, Size.FINE, "DEALER", "GUESS")
_TIGHT = _Style(3, 28, 46, Size.TINY, "Deal", "Guess")
_ROOMY_FROM = 200  # the width of a seat
_BADGE_TALL = 22
_LETTER = 7.5  # the width that a name needs for each, at its smallest
_LONGEST_NAME = 14
_ONE_COLUMN, _TWO_COLUMNS = 6, 8  # the most players in each
_COLUMN_WIDTHS = {1: 240, 2: 310}
_ROW, _TALLEST = 44, 150


def carve(box: Box, players: int, upright: bool) -> tuple[list[Box], Box]:
    """A box for each seat, and what is left."""
    if upright:
        across = 2 if players <= _TWO_COLUMNS else 3
        seats, rest = box.bottom(min(ceil(players / across) * _ROW, _TALLEST))
    else:
        across = 1 if players <= _ONE_COLUMN else 2
        seats, rest = box.right(_COLUMN_WIDTHS[across])
    return [cell for column in seats.columns(across) for cell in column.rows(ceil(players / across))], rest


def scores(sketch: Sketch, cells: list[Box], view: View[DealerGame]) -> None:
    game, totals = view.game, view.totals()
    style = _ROOMY if cells[0].w > _ROOMY_FROM else _TIGHT
    guesser = None if game.over else game.guesser
    roles = dict.fromkeys(game.seats.away, ("away", theme.PLAIN))
    if guesser is not None:
        roles[guesser] = (style.guesser, Look(theme.NIGHT, theme.CHALK))
    roles[game.dealer] = (style.dealer, theme.NEXT)
    badges = {}
    for cell, player in zip(cells, game.seats.order, strict=False):
        colour = view.colour(player)
        look = Look(colour, theme.INK) if player == guesser else Look(theme.PANEL, colour)
        sketch.panel(cell, look, name=f"seat {player}")
        total, name = cell.inset(style.margin, 0).right(style.total, theme.HAIR)
        if player in roles:
            badges[player], name = name.right(style.badge, theme.HAIR)
        called = short(game.called(player), min(int(name.w / _LETTER), _LONGEST_NAME))
        sketch.text(name, called, Size.LARGE, look.ink, align="left", name=f"name {player}")
        sketch.text(total, str(totals[player]), Size.BIG, look.ink, align="right", name=f"sips {player}")
    for player, badge in badges.items():  # last, so that they glide over the seats
        role, look = roles[player]
        sketch.panel(badge.centred(style.badge, _BADGE_TALL), look, role, style.badge_size, glide=True)
