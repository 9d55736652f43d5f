"""What a tap on a pile does. The piles always belong to the newest card."""

from functools import partial

from companion.games.dealer.choices import is_burning, is_turn_asked_about
from companion.pages.play.view import View
from companion.pages.toolkit.sketch import Tap
from companion.referee.actions import Action
from companion.referee.cards import RANKS, Rank
from companion.referee.dealer.actions import ChangeGuess, Guess, LeaveOpen
from companion.referee.dealer.game import DealerGame


class Guessing:
    """On a phone, `player` is its owner. The older turn's guesser still guesses for that turn."""

    def __init__(self, view: View[DealerGame], player: int | None = None) -> None:
        self._view, self._player = view, player
        self._nudged: tuple[DealerGame, Rank] | None = None

    @property
    def _first(self) -> tuple[Action, ...]:
        """A guess at a card that waits behind the secret one leaves the secret's turn open."""
        is_for_the_next = is_turn_asked_about(self._view) and self._player != self._view.game.guesser
        return (LeaveOpen(),) if is_for_the_next else ()

    @property
    def game(self) -> DealerGame:
        """As it stands for the turn that the piles belong to."""
        return self._view.game.after(*self._first)

    @property
    def nudged(self) -> Rank | None:
        """The rank that was just warned of. It is forgotten as soon as the game changes."""
        return self._nudged[1] if self._nudged and self._nudged[0] is self._view.game else None

    def _nudge(self, rank: Rank) -> None:
        self._nudged = self._view.game, rank

    def taps(self) -> dict[Rank, Tap | None]:
        if is_burning(self._view):
            return {}
        view, game, first = self._view, self.game, self._first
        awaits_the_hint = len(game.guesses) == 1 and not game.holding and view.held_up_to(game.dealer)

        def tap(rank: Rank) -> Tap | None:
            if game.against_hint(rank) and rank != self.nudged:  # it is only warned of, the first time
                return partial(self._nudge, rank)
            return view.playing(*first, ChangeGuess(rank) if awaits_the_hint else Guess(rank))

        return {rank: tap(rank) for rank in RANKS}
