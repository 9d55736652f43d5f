"""The house rules of Fuck the Dealer, and one turn as a value that can be scored alone."""

from collections.abc import Set
from dataclasses import dataclass, replace
from typing import Literal

from companion.referee import limits
from companion.referee.cards import ACE, Card, Rank
from companion.referee.dealer.actions import How, Quick
from companion.referee.dealer.roles import Doubt, Outcome, Roles, certain, unless_settled
from companion.referee.house import HouseRules, rule

Hint = Literal["higher", "lower"]
_SIPS = range(limits.SIPS + 1)


@dataclass(frozen=True)
class DealerRules(HouseRules):
    ace: str = rule("high", "Aces are", ("high", "low"), note="Above the king, or below the two")
    first_hit: int = rule(5, "Dealer's sips, 1st try", range(21), _SIPS, "When the first guess is right")
    second_hit: int = rule(3, "Dealer's sips, 2nd try", range(21), _SIPS, "When the second guess is right")
    misses_to_pass: int = rule(
        2, "Misses to pass the deal", range(1, 7), range(1, 1000), "In a row, to set the dealer free"
    )

    def value(self, rank: Rank) -> int:
        return 1 if rank == ACE and self.ace == "low" else rank

    def hint(self, guess: Rank, rank: Rank) -> Hint | None:
        if guess == rank:
            return None
        return "higher" if self.value(rank) > self.value(guess) else "lower"


@dataclass(frozen=True)
class Turn:
    rules: DealerRules
    dealer: int
    guesser: int
    misses: int  # in a row, before this turn
    card: Card
    guesses: tuple[Rank, ...] = ()
    quick: Quick | None = None
    void: bool = False  # nobody drinks, and it is neither a hit nor a miss
    left_open: bool = False  # it ended before the table said how it went
    hinted: bool = False  # the hint came from the app, and not from the dealer
    changed_from: Rank | None = None  # the first guess, before the guesser thought again
    circle: tuple[int, ...] = ()  # those who were playing, clockwise
    follows: bool = False  # its roles came from the turn before it, and were not set by hand
    doubt: Doubt | None = None  # if its roles are only presumed

    @property
    def last_guess(self) -> Rank | None:
        if self.quick:
            return self.quick.rank
        return self.guesses[-1] if self.guesses else None

    @property
    def how(self) -> How | None:
        """None while it still needs a guess."""
        if self.quick:
            return "second" if self.quick.rank == self.card.rank else self.quick.how
        if self.guesses[:1] == (self.card.rank,):
            return "first"
        if len(self.guesses) < 2:
            return None
        return "second" if self.guesses[1] == self.card.rank else "miss"

    @property
    def is_open(self) -> bool:
        return self.left_open and self.how is None and not self.void

    @property
    def hint(self) -> Hint | None:
        return self.rules.hint(self.guesses[0], self.card.rank) if self.guesses else None

    @property
    def drinker(self) -> int:
        return self.guesser if self.how == "miss" else self.dealer

    @property
    def is_drinker_known(self) -> bool:
        if self.doubt is None:
            return True
        return len(self.doubt.guessers if self.how == "miss" else self.doubt.dealers) == 1

    @property
    def is_presumed(self) -> bool:
        """Whether its dealer or its guesser may have been someone else."""
        return self.doubt is not None and self.doubt.is_about_players

    @property
    def is_untold(self) -> bool:
        """Whether its sips still wait for the table to say how it went, or who played it."""
        return not self.void and (self.is_open or not self.is_drinker_known)

    @property
    def sips(self) -> int:
        if self.void or self.is_open:
            return 0
        if self.how == "miss" and self.last_guess:
            return abs(self.rules.value(self.last_guess) - self.rules.value(self.card.rank))
        return self.rules.first_hit if self.how == "first" else self.rules.second_hit

    @property
    def drinks(self) -> dict[int, int]:
        return {} if self.is_untold else {self.drinker: self.sips}

    @property
    def roles(self) -> Doubt:
        return self.doubt or certain(Roles(self.dealer, self.guesser, self.misses))

    def with_roles(self, roles: Doubt) -> "Turn":
        dealer, guesser, misses = roles.presumed
        return replace(self, dealer=dealer, guesser=guesser, misses=misses, doubt=unless_settled(roles))

    @property
    def _outcome(self) -> Outcome:
        if self.void or self.is_open:
            return "neither"
        return "miss" if self.how == "miss" else "hit"

    def _could_follow(self, roles: Roles) -> set[Roles]:
        outcomes: tuple[Outcome, ...] = ("hit", "miss") if self.is_open else (self._outcome,)
        return {roles.after(outcome, self.circle, self.rules.misses_to_pass) for outcome in outcomes}

    @property
    def next_roles(self) -> Doubt:
        """Those of the turn after it. An open turn is presumed to leave the run of misses as it was."""
        roles = self.roles
        presumed = roles.presumed.after(self._outcome, self.circle, self.rules.misses_to_pass)
        if self.doubt is None and not self.is_open:
            return certain(presumed)
        return Doubt(presumed, frozenset().union(*map(self._could_follow, roles.possible)))

    def roles_leading_to(self, later: Set[Roles]) -> list[Roles]:
        """Those of its possible roles that one of `later` could follow."""
        return [roles for roles in self.roles.possible if self._could_follow(roles) & later]
