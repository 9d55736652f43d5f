"""What the screen says in Jacks and Piss."""

from pathlib import Path

from companion.games.jacks.view import JacksView, piss_word
from companion.pages.kind import paragraphs
from companion.pages.words import counted
from companion.referee.cards import Card, rank_plural, rank_text
from companion.referee.jacks.hand import KITTY, Hand, JacksRules
from companion.referee.jacks.odds import chance_of
from companion.referee.jacks.poker import Kind, stands_for, strength, wild_ranks


def wilds(hand: Hand | None, past: bool) -> str:
    ranks = " and ".join(map(rank_plural, wild_ranks(hand.piss))) if hand else "jacks"
    return f"{ranks.capitalize()} {'were' if past else 'are'} wild"


def result(view: JacksView, hand: Hand) -> str:
    winners, pot = hand.winners, hand.pot
    if not winners:
        return "Nobody in: the pot stays"
    if winners == [KITTY]:
        return "The kitty holds"
    if len(winners) == 1:
        return f"{view.who(winners[0])} takes {pot:,}"
    who = " and ".join(map(view.who, winners)) if len(winners) == 2 else f"{len(winners)} players"
    return f"{who} split {pot:,}"


def wilds_as(hand: Hand, player: int) -> str:
    ranks = stands_for(hand.shown[player], hand.piss)
    return ", ".join(f"{card.pretty}={rank_text(rank)}" for card, rank in ranks.items())


def part(hand: Hand, player: int) -> str:
    """A shown hand's name, or else what the player did."""
    if cards := hand.shown.get(player):
        name = strength(cards, hand.piss).name
        return f"{name} (folded)" if player != KITTY and hand.part(player).folded else name
    did = hand.part(player)
    if not did.in_:
        return "yet to say" if did.in_ is None else "out"
    state = "folded" if did.folded else "in"
    bet = hand.bets.get(player)
    return f"{state}, bet {bet:,}" if bet else state


def odds(piss: Card) -> str:
    three, four = chance_of(Kind.THREE_OF_A_KIND, piss), chance_of(Kind.FOUR_OF_A_KIND, piss)
    return f"As dealt, {three:.0%} of hands are three of a kind or better, and {four:.0%} four or better."


def draw_rule(limit: int | None) -> str:
    if limit is None:
        return "Draw any cards"
    return f"Draw up to {counted(limit, 'card')}" if limit else "No draw"


def rules(house: JacksRules, clean: bool) -> list[str]:
    text = Path(__file__).with_name("rules.txt").read_text("utf-8")
    cap = f", up to {house.cap:,}" if house.cap else ""
    return paragraphs(text.format(card=piss_word(clean), ante=counted(house.ante, "chip"), cap=cap))
