"""What can happen in Fuck the Dealer, beyond the table events."""

from dataclasses import dataclass
from typing import Literal

from companion.referee.actions import Action
from companion.referee.cards import Card, Rank
from companion.referee.errors import Malformed
from companion.referee.text import Name

How = Literal["first", "second", "miss"]


@dataclass(frozen=True)
class Guess(Action):
    do = "guess"
    rank: Rank


@dataclass(frozen=True)
class ChangeGuess(Action):
    """The guesser thinks again, before the card has given a hint."""

    do = "change_guess"
    rank: Rank


@dataclass(frozen=True)
class WasSecondGuess(Action):
    """The guess was not changed after all. The dealer gave the hint aloud, and that was the second guess."""

    do = "was_second_guess"


@dataclass(frozen=True)
class WasNextGuess(Action):
    """The rank that ended the last turn was really this turn's first guess. The last turn is then open."""

    do = "was_next_guess"


@dataclass(frozen=True)
class LeaveOpen(Action):
    """End the turn with no outcome. Its card goes on its pile, the guess moves on, and nobody drinks."""

    do = "open"


@dataclass(frozen=True)
class SayRoles(Action):
    """Who really deals the present turn, or guesses it, or both."""

    do = "roles"
    dealer: Name | None = None
    guesser: Name | None = None


@dataclass(frozen=True)
class Quick(Action):
    """A turn run aloud: how it went and, for a miss, the last wrong rank."""

    do = "quick"
    how: How
    rank: Rank | None = None

    def checked(self) -> "Quick":
        if (self.how == "miss") != (self.rank is not None):
            raise Malformed("a miss needs its last wrong rank, and a hit takes none")
        return self


@dataclass(frozen=True)
class Discard(Action):
    """Drop the turn's card unseen. The guesses stand."""

    do = "discard"


@dataclass(frozen=True)
class Burn(Action):
    """A card that was exposed by accident goes on its pile, and is no turn. None means the turn's own."""

    do = "burn"
    card: Card | None = None
    anyway: bool = False


@dataclass(frozen=True)
class FixTurn(Action):
    """Change what is given about a finished turn, counted from 1."""

    do = "fix"
    turn: int
    card: Card | None = None
    guesses: tuple[Rank, ...] | None = None
    how: How | None = None
    rank: Rank | None = None
    void: bool | None = None
    anyway: bool = False
    dealer: Name | None = None
    guesser: Name | None = None


@dataclass(frozen=True)
class FixBurn(Action):
    """Change a burnt card, counted from 1. With no card, it was never burnt."""

    do = "fix_burn"
    burn: int
    card: Card | None = None
    anyway: bool = False


@dataclass(frozen=True)
class SetMisses(Action):
    """How many in a row the dealer has."""

    do = "misses"
    count: int


@dataclass(frozen=True)
class AdjustSips(Action):
    do = "sips"
    player: Name
    by: int


@dataclass(frozen=True)
class SetGuesser(Action):
    do = "guesser"
    player: Name


@dataclass(frozen=True)
class CardsLeft(Action):
    do = "cards_left"
    count: int


DEALER_ACTIONS = (
    *(Guess, ChangeGuess, WasSecondGuess, WasNextGuess, Quick, LeaveOpen, Discard, Burn),
    *(FixTurn, FixBurn, SayRoles, SetMisses, AdjustSips, SetGuesser, CardsLeft),
)
