"""Who deals and who guesses. After an open turn that is in doubt, since nobody said if the deal passed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Literal, NamedTuple

from companion.referee.errors import Refused

Outcome = Literal["hit", "miss", "neither"]


def _left_of(player: int, circle: Sequence[int], skipping: int | None = None) -> int:
    start = circle.index(player) + 1
    return next(other for other in (*circle[start:], *circle[:start]) if other != skipping)


class Roles(NamedTuple):
    dealer: int
    guesser: int
    misses: int  # in a row

    def after(self, outcome: Outcome, circle: Sequence[int], misses_to_pass: int) -> "Roles":
        """The roles of the next turn. `circle` is those who are playing, clockwise."""
        dealer, misses = self.dealer, 0 if outcome == "hit" else self.misses + (outcome == "miss")
        if misses >= misses_to_pass:
            dealer, misses = _left_of(dealer, circle), 0
        return Roles(dealer, _left_of(self.guesser, circle, skipping=dealer), misses)


@dataclass(frozen=True)
class Doubt:
    """The roles that the screen presumes, and all those that fit what the table has said."""

    presumed: Roles
    possible: frozenset[Roles]

    @property
    def dealers(self) -> set[int]:
        return {roles.dealer for roles in (self.presumed, *self.possible)}

    @property
    def guessers(self) -> set[int]:
        return {roles.guesser for roles in (self.presumed, *self.possible)}

    @property
    def is_about_players(self) -> bool:
        """Whether more than the run of misses is unknown."""
        return len(self.dealers) > 1 or len(self.guessers) > 1

    def within(self, allowed: Collection[Roles]) -> "Doubt | None":
        """The doubt that is left if only these roles are allowed. None if none of them is possible."""
        left = self.possible.intersection(allowed)
        if not left:
            return None

        def differences(roles: Roles) -> tuple[bool, ...]:
            return tuple(one != other for one, other in zip(roles, self.presumed, strict=True))

        return Doubt(min(sorted(left), key=differences), left)

    def told(self, dealer: int | None, guesser: int | None) -> "Doubt | None":
        """The doubt that is left once the table names either player. None if that fits no possible roles."""
        return self.within(
            [
                roles
                for roles in self.possible
                if dealer in (None, roles.dealer) and guesser in (None, roles.guesser)
            ]
        )

    def overruled(self, dealer: int | None, guesser: int | None, circle: Sequence[int]) -> "Doubt":
        """The roles once the table names a player whom the rules would not have chosen."""
        if dealer is not None and dealer == guesser:
            raise Refused("the dealer cannot be the guesser")

        def with_them(roles: Roles) -> Roles:
            if dealer is not None and dealer != roles.dealer:
                roles = roles._replace(dealer=dealer, misses=0)
            if guesser is not None:
                roles = roles._replace(guesser=guesser)
            if roles.dealer != roles.guesser:
                return roles
            if guesser is None:
                return roles._replace(guesser=_left_of(roles.guesser, circle))
            return Roles(_left_of(roles.dealer, circle), guesser, 0)

        return Doubt(with_them(self.presumed), frozenset(map(with_them, self.possible)))

    def reseated(self, presumed: Roles, circle: Sequence[int]) -> "Doubt":
        """After a change of seats. If the players were in doubt before, they may now be any two."""
        pairs = permutations(circle, 2) if self.is_about_players else [presumed[:2]]
        runs = {roles.misses for roles in self.possible}
        return Doubt(presumed, frozenset(Roles(*pair, misses) for pair in pairs for misses in runs))


def unless_settled(doubt: Doubt) -> Doubt | None:
    """None if only the presumed roles are possible."""
    return None if doubt.possible == {doubt.presumed} else doubt


def certain(roles: Roles) -> Doubt:
    return Doubt(roles, frozenset([roles]))
