"""Odds and a best guess, from the cards on the table and the hint."""

from collections import Counter

from companion.referee.cards import DECK, Rank
from companion.referee.dealer.game import DealerGame


def chances(game: DealerGame) -> dict[Rank, float]:
    """The chance of each rank that the card can still be."""
    out = game.out
    ranks = [card.rank for card in DECK if card not in out]
    if game.hint:
        ranks = [rank for rank in ranks if game.rules.hint(game.guesses[0], rank) == game.hint]
    elif game.guesses:
        ranks = [rank for rank in ranks if rank != game.guesses[0]]
    return {rank: count / len(ranks) for rank, count in Counter(ranks).items()}


def best_guess(game: DealerGame) -> Rank | None:
    """The guess that leaves the guesser the fewest sips on average."""
    odds, value = chances(game), game.rules.value

    def sips(guess: Rank, ranks: list[Rank]) -> float:
        return sum(odds[rank] * abs(value(rank) - value(guess)) for rank in ranks)

    def after_hint(first: Rank) -> float:
        sides = [[r for r in odds if game.rules.hint(first, r) == hint] for hint in ("higher", "lower")]
        return sum(min((sips(second, side) for second in side), default=0) for side in sides)

    def cost(guess: Rank) -> tuple[float, float]:
        """Of guesses that cost the same but for rounding, the likelier hit is better."""
        expected = sips(guess, list(odds)) if game.guesses else after_hint(guess)
        return round(expected, 9), -odds[guess]

    return min(odds, key=cost, default=None)
