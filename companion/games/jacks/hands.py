"""A hand on the felt, in front of its owner."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.games.jacks.felt import tagged_card
from companion.games.jacks.view import JacksView
from companion.pages.toolkit import theme
from companion.pages.toolkit.box import Box
from companion.pages.toolkit.sketch import Sketch, Tap
from companion.pages.toolkit.theme import Size
from companion.pages.toolkit.words import short
from companion.referee.cards import Card, rank_text
from companion.referee.jacks.hand import HAND, KITTY
from companion.referee.jacks.poker import stands_for, strength

_CAPTION = 46
_TAG_LETTER = 7.5  # a width. A card that is too narrow for "as A" says only "A"
_OWNER = 7  # letters of a name on a hand
_HAND_SHARE = 0.94  # of the width in front of a seat, so that two hands never run together
_SIDE_BY_SIDE = 2.6  # a front this much wider than tall has the hand's name beside its cards


class LaidHand(NamedTuple):
    owner: int
    cards: tuple[Card, ...]
    piss: Card
    tap: Tap | None
    won: bool = False


def _row_and_caption(box: Box, upright: bool, far: bool) -> tuple[Box, Box]:
    if box.w > box.h * _SIDE_BY_SIDE and upright:
        return box.left(min(box.h * 0.7 * HAND, box.w * 0.62))
    tall = min(box.h * 0.68, (box.w * _HAND_SHARE / HAND - theme.HAIR) / 0.7)
    row, rest = box.top(tall, theme.HAIR) if far else box.bottom(tall, theme.HAIR)
    caption, _ = rest.top(min(rest.h, _CAPTION)) if far else rest.bottom(min(rest.h, _CAPTION))
    return row.centred((tall * 0.7 + theme.HAIR) * HAND, tall), caption


def row_of_cards(sketch: Sketch, row: Box, cards: Sequence[Card | None], piss: Card, name: str) -> None:
    """Each wild of a whole hand is tagged with what it stands for. None is a card that is face down."""
    face_up = tuple(card for card in cards if card)
    wilds, wide = stands_for(face_up, piss) if len(face_up) == HAND else {}, row.w / HAND
    for place, card in enumerate(cards):
        cell = row._replace(x=row.x + place * wide, w=wide).inset(theme.HAIR / 2, 0)
        stands_as = rank_text(wilds[card]) if card in wilds else ""
        in_full = f"as {stands_as}"
        tag = in_full if stands_as and cell.card().w > len(in_full) * _TAG_LETTER else stands_as
        tagged_card(sketch, cell, card, f"{name} {place}", tag)


def draw_hand(sketch: Sketch, box: Box, view: JacksView, hand: LaidHand, far: bool, named: bool) -> None:
    """If it is `named`, its caption says whose it is."""
    owner, cards = hand.owner, hand.cards
    row, caption = _row_and_caption(box, sketch.upright, far)
    row_of_cards(sketch, row, cards, hand.piss, f"hand of {owner}")
    worth = strength(cards, hand.piss).short_name
    called = view.who(owner) if owner == KITTY else short(view.game.called(owner), _OWNER)
    words, ink = f"{called}: {worth.lower()}" if named else worth, theme.GOLD if hand.won else theme.CHALK
    sketch.text(caption, words, Size.BIG, ink, name=f"worth of {owner}", pop=worth)
    sketch.key(box, "", hand.tap, theme.UNSEEN, name=f"hand of {view.who(owner)}", about=cards)
