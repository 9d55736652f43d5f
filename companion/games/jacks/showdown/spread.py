"""The hands of a showdown, side by side. The best stand out."""

from collections.abc import Callable, Sequence
from math import ceil

from companion.games.jacks.hands import row_of_cards
from companion.games.jacks.showdown.standing import ShownHand, best_of
from companion.games.jacks.view import JacksView
from companion.pages.toolkit import theme
from companion.pages.toolkit.box import GAP, TOUCH, Box
from companion.pages.toolkit.sketch import Sketch, Tap
from companion.pages.toolkit.theme import Look, Size
from companion.pages.toolkit.words import joined
from companion.referee.cards import Card
from companion.referee.jacks.hand import HAND

_BEST = Look(theme.COAL, theme.GOLD, theme.GOLD, theme.glowing(theme.GOLD))
_BEST_CAPTION = Look(theme.GOLD, theme.INK)
_OTHER = Look(theme.COAL, theme.CHALK, theme.SMOKE)
_SHAPE = 2.1  # a hand's width over its height, with its name under it
_TALLEST, _CAPTION_SHARE, _LEAST_CAPTION = 190, 0.24, 15
_LETTER = 6.5  # its width in the smallest type


def _cells(box: Box, count: int) -> list[Box]:
    """In the grid that makes the hands largest."""

    def height(across: int) -> float:
        down = ceil(count / across)
        return min((box.h + GAP) / down - GAP, ((box.w + GAP) / across - GAP) / _SHAPE, _TALLEST)

    across = max(range(1, count + 1), key=height)
    down, tall = ceil(count / across), max(height(across), TOUCH)
    return box.centred(across * (tall * _SHAPE + GAP), down * (tall + GAP) - GAP).grid(across, down)


def _caption(view: JacksView, hand: ShownHand, is_best: bool, width: float) -> str:
    """As much as there is room for. What the hand is worth is the last to go."""
    worth = hand.strength.short_name if hand.strength else f"{hand.size} of {HAND} cards"
    if not hand.cards and hand.size == HAND:
        worth = "Read"
    who = "" if hand.owner is None else view.who(hand.owner) + ("" if hand.is_owner_sure else "?")
    titles = (joined(", ", "Best" if is_best else "", who), who)
    captions = (f"{title}: {worth.lower()}" for title in titles if title)
    return next((caption for caption in captions if len(caption) * _LETTER <= width), worth)


def spread(
    sketch: Sketch,
    box: Box,
    view: JacksView,
    hands: Sequence[ShownHand],
    piss: Card,
    tap: Callable[[ShownHand], Tap | None],
    places: int = 0,
) -> None:
    """There is room for at least `places` hands, so that those in sight stay put as more come."""
    best = best_of(hands)
    for place, (cell, hand) in enumerate(zip(_cells(box, max(len(hands), places, 1)), hands, strict=False)):
        look = _BEST if hand in best else _OTHER
        sketch.panel(cell, look, radius=10, name=f"hand {place}", pop=str(hand.cards))
        inside = cell.inset(cell.h * 0.05)
        caption, row = inside.bottom(max(inside.h * _CAPTION_SHARE, _LEAST_CAPTION), theme.HAIR)
        row_of_cards(sketch, row, hand.cards or (None,) * hand.size, piss, f"hand {place}")
        words = _caption(view, hand, hand in best, caption.w)
        if hand in best:
            sketch.panel(caption, _BEST_CAPTION, radius=6, name=f"best {place}")
        ink = _BEST_CAPTION.ink if hand in best else look.ink
        sketch.text(caption, words, Size.BIG, ink, name=f"worth {place}", pop=words)
        if hand.cards and hand.size < HAND and tap(hand):
            sketch.icon(row.columns(HAND)[hand.size], "plus", theme.DIM, name=f"add {place}")
        sketch.key(
            cell, "", tap(hand), theme.UNSEEN, name=f"hand {place + 1}", label=words, about=hand.number
        )
