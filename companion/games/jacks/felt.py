"""What lies on the table: the wild card and the pot."""

from functools import partial

from companion.games.jacks import words
from companion.games.jacks.corrections import fix_piss
from companion.games.jacks.view import JacksView
from companion.pages.toolkit import pieces, theme
from companion.pages.toolkit.box import Box
from companion.pages.toolkit.sketch import Sketch
from companion.pages.toolkit.theme import Look, Size
from companion.referee.cards import Card

_RAIL = 11
_WOOD = Look(theme.WOOD, theme.CHALK, theme.BRASS)
_WILD_RIM = Look(theme.GOLD, theme.INK, glow=theme.glowing(theme.GOLD))
_TAG, _TAG_SHARE = 16, 0.2  # the least height of a tag on a card, and its share of the card's
_STAKES_TALL, _ROOM_FOR_CHIPS, _STACKS = 230, 110, 96
_COST = 44


def table(sketch: Sketch, box: Box, is_square: bool = False) -> None:
    is_square = is_square or sketch.upright
    radius = 36 if is_square else box.h * 0.36
    sketch.panel(box, _WOOD, radius=radius, name="rail")
    rail = _RAIL / 2 if is_square else _RAIL
    sketch.panel(box.inset(rail), theme.TABLE, radius=radius - rail, name="felt")


def tagged_card(sketch: Sketch, box: Box, card: Card | None, name: str, tag: str) -> None:
    """A wild one has a gold edge, and a tag."""
    box = box.card()
    if tag:
        sketch.panel(box.inset(-theme.HAIR), _WILD_RIM, radius=box.w * 0.11, name=f"wild {name}")
    sketch.card(box, card, name)
    if tag:
        label = box.bottom(max(box.h * _TAG_SHARE, _TAG))[0].inset(-1, 0)
        sketch.panel(label, Look(theme.GOLD, theme.INK), tag, Size.LEAD, radius=5, name=f"tag {name}")


def wild_card(sketch: Sketch, box: Box, view: JacksView, in_a_row: bool = False) -> None:
    """Draw the piss card. The last one stays up beside its showdown until the next is flipped."""
    number = view.hands_dealt
    hand = view.hand(number) if number else None
    if sketch.upright or in_a_row:
        card, ranks = box.left(box.h * 0.72)
    else:
        box = box.centred(box.w, _STAKES_TALL)
        ranks, card = box.bottom(box.h * 0.3)
        card = card.inset(box.w * 0.1, theme.PAD / 2)
    if hand:
        tagged_card(sketch, card, hand.piss, "piss card", "WILD")
        sketch.key(card.card(), "", partial(fix_piss, view, number), theme.UNSEEN, name="piss card")
    else:
        sketch.card(card, None, "piss card")
    ink = theme.GOLD if view.game.hand else theme.DIM
    sketch.text(ranks, words.wild_ranks_in_short(hand), Size.HEADING, ink, name="wild")


def pot(sketch: Sketch, box: Box, view: JacksView) -> None:
    game = view.game
    cost, box = box.centred(box.w, _STAKES_TALL).bottom(_COST - 8 if sketch.upright else _COST)
    sketch.panel(cost, theme.DANGER, f"Go in and lose: {view.money(game.cost)}", Size.LEAD, name="cost")
    if sketch.upright or box.h > _ROOM_FOR_CHIPS:
        stacks, box = box.left(box.w * 0.35, 0) if sketch.upright else box.top(box.h * 0.32, 0)
        pieces.chip_stacks(sketch, stacks.centred(_STACKS, stacks.h), game.pot, "pot")
    label, amount = box.top(max(box.h * 0.22, _TAG), 0)
    sketch.text(
        label, "POT" if game.hand or not game.hands else "NEXT POT", Size.SMALL, theme.DIM, name="pot label"
    )
    sketch.text(amount, view.money(game.pot), Size.BANNER, name="pot", pop=str(game.pot))
