"""What the tablet says in Jacks and Piss."""

from typing import TYPE_CHECKING

from companion.referee.cards import rank_plural, rank_text
from companion.referee.jacks.game import JacksGame
from companion.referee.jacks.hand import KITTY, Hand, JacksRules
from companion.referee.jacks.poker import stands_for, strength, wild_ranks
from companion.ui.page import counted

if TYPE_CHECKING:
    from companion.ui.jacks.screen import Screen


def piss(clean: bool) -> str:
    return "wild card" if clean else "piss card"


def wilds(hand: Hand | None, past: bool) -> str:
    ranks = " and ".join(map(rank_plural, wild_ranks(hand.piss))) if hand else "jacks"
    return f"{ranks.capitalize()} {'were' if past else 'are'} wild"


def result(screen: "Screen", hand: Hand) -> str:
    winners, pot = hand.winners, hand.pot
    if not winners:
        return "Nobody in: the pot stays"
    if winners == [KITTY]:
        return "The kitty holds"
    if len(winners) > 2:
        return f"{len(winners)} players split {pot:,}"
    return f"{' and '.join(map(screen.who, winners))} {'takes' if len(winners) == 1 else 'split'} {pot:,}"


def wilds_as(hand: Hand, player: int) -> str:
    ranks = stands_for(hand.shown[player], hand.piss)
    return ", ".join(f"{card.pretty}={rank_text(rank)}" for card, rank in ranks.items())


def part(hand: Hand, player: int) -> str:
    """A shown hand's name, or else what the player did."""
    if cards := hand.shown.get(player):
        return strength(cards, hand.piss).name + " (folded)" * (player != KITTY and hand.part(player).folded)
    did = hand.part(player)
    if not did.in_:
        return "yet to say" if did.in_ is None else "out"
    state, bet = "folded" if did.folded else "in", hand.bets.get(player)
    return f"{state}, bet {bet:,}" if bet else state


def calls(before: JacksGame, game: JacksGame) -> list[str]:
    said = []
    if len(game.hands) > len(before.hands):
        winners = game.hands[-1].winners
        said = [
            "nobody in"
            if not winners
            else "the kitty holds"
            if winners == [KITTY]
            else "split pot"
            if winners[1:]
            else "we have a winner"
        ]
    elif game.hand and (not before.hand or game.hand.piss != before.hand.piss):
        said = [f"{rank_plural(game.hand.piss.rank)} are wild"]
    elif game.hand and before.hand and game.hand.phase == "show" != before.hand.phase:
        said = ["showdown"]
    return said + ["game over"] * (game.over and not before.over)


def rules(house: JacksRules, clean: bool) -> dict[str, object]:
    """What fills the blanks in rules.txt."""
    cap = f", up to {house.cap:,}" if house.cap else ""
    return {"card": piss(clean), "ante": counted(house.ante, "chip"), "cap": cap}
