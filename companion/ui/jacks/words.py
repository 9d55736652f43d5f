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


def wilds(hand: Hand | None) -> str:
    ranks = " and ".join(map(rank_plural, wild_ranks(hand.piss))) if hand else "jacks"
    return f"{ranks.capitalize()} wild"


def result(screen: "Screen", hand: Hand) -> str:
    winners, pot = hand.winners, hand.stake + sum(part.bet for part in hand.parts)
    if not winners:
        return "Nobody in: the pot stays"
    if winners == [KITTY]:
        return "The kitty holds"
    if len(winners) > 2:
        return f"{len(winners)} players split {pot:,}"
    return f"{' and '.join(map(screen.who, winners))} {'takes' if len(winners) == 1 else 'split'} {pot:,}"


def part(hand: Hand, player: int) -> str:
    """A shown hand's name and what its wilds stand for, or else what the player did."""
    if cards := hand.shown.get(player):
        standing_for = ", ".join(f"{card.pretty}={rank_text(rank)}" for card, rank in stands_for(cards, hand.piss).items())
        folded = player != KITTY and hand.part(player).folded
        return f"{strength(cards, hand.piss).name}{' (folded)' * folded}\n{standing_for}"
    did = hand.part(player)
    if not did.in_:
        return "yet to say" if did.in_ is None else "out"
    return ("folded" if did.folded else "in") + f", bet {did.bet:,}" * bool(did.bet)


def calls(before: JacksGame, game: JacksGame) -> list[str]:
    said = []
    if len(game.hands) > len(before.hands):
        winners = game.hands[-1].winners
        said = ["nobody in" if not winners else "the kitty holds" if winners == [KITTY] else "split pot" if winners[1:] else "we have a winner"]
    elif game.hand and (not before.hand or game.hand.piss != before.hand.piss):
        said = [f"{rank_plural(game.hand.piss.rank)} are wild"]
    elif game.hand and before.hand and game.hand.phase == "show" != before.hand.phase:
        said = ["showdown"]
    return said + ["game over"] * (game.over and not before.over)


def rules(house: JacksRules, clean: bool) -> list[str]:
    card = piss(clean)
    cap = f", up to {house.cap:,}" if house.cap else ""
    return [
        f"When the pot is empty, everyone antes {counted(house.ante, 'chip')}. Deal four cards each and flip the next: the {card}.",
        f"The {card} is everyone's fifth card. It is wild, and so are the others of its rank. Jacks are always wild.",
        "From the dealer's left, each says in or out. Those in draw new cards, up to any limit the dealer set, then bet once round.",
        f"The best hand takes the pot. Everyone else who was in pays into the next pot what this one held before the bets{cap}.",
        "The deal passes left. The game ends when exactly one player goes in, and takes the pot.",
        "Best first: five of a kind, straight flush, four of a kind, full house, flush, straight, three of a kind, two pair, pair, high card.",
        "The kitty is an extra hand, shown last, that the best player must beat. If it holds or ties, nobody collects and all who were in pay.",
        "Tables differ on what follows. These are Tableside's choices, as are the ante, the cap, and 2 to 12 players (11 with a kitty).",
        "A wild may be any card, even one you hold, but a flush has five different ranks. Suits and wilds never break a tie. A-2-3-4-5 is a straight.",
        "Folding or conceding does not save you from paying. Winning by folds needs no show and does not end the game. There are no all-ins.",
        "Tied winners split the pot and pay nothing. Odd chips go from the dealer's left. If nobody is in, the pot stays and the deal passes.",
        "With a kitty, a player who is left alone must still beat it. If the deck runs out in the draw, reshuffle the discards.",
    ]
