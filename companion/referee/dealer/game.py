"""The referee for Fuck the Dealer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from companion.referee import limits
from companion.referee.actions import TABLE_ACTIONS, Action, Flip, SeatChange, SetDealer
from companion.referee.cards import DECK, RANKS, SUITS, Card, Rank, rank_text
from companion.referee.dealer.actions import (
    DEALER_ACTIONS,
    AdjustSips,
    Burn,
    CardsLeft,
    Discard,
    FixBurn,
    FixTurn,
    Guess,
    Quick,
    SetGuesser,
    SetMisses,
)
from companion.referee.dealer.errors import NeedsSecondGuess
from companion.referee.dealer.events import Burnt, DealPassed, Hinted, RankClosed, TurnEnded
from companion.referee.dealer.turn import DealerRules, Hint, Turn
from companion.referee.errors import AlreadyPlayed, Malformed, OutOfTurn, Refused
from companion.referee.events import Event
from companion.referee.game import DIFFERENT, PLAYED, CardsWanted, Game, Offer
from companion.referee.ledger import Amounts, Why
from companion.referee.seats import Seats

LAST_CARDS = 3
BURNING = "burning"  # the subject that the table asks for, to burn the next card


def _checked(quick: Quick) -> Quick:
    if (quick.how == "miss") != (quick.rank is not None):
        raise Malformed("a miss needs its last wrong rank, and a hit takes none")
    return quick


@dataclass(frozen=True, kw_only=True)
class DealerGame(Game):
    name = "dealer"
    unit = "sips"
    has_secrets = True
    actions = TABLE_ACTIONS + DEALER_ACTIONS
    house_rules = DealerRules

    rules: DealerRules
    guesser: int
    misses: int = 0
    cards_left: int = len(DECK)
    turns: tuple[Turn, ...] = ()
    burnt: tuple[Card, ...] = ()
    burnt_after: tuple[int, ...] = ()  # how many turns there had been, at each
    guesses: tuple[Rank, ...] = ()
    quick: Quick | None = None
    secret: Card | None = None
    # All that the table may know of the secret.
    holding: bool = False
    hint: Hint | None = None

    @classmethod
    def start(cls, seats: Seats, dealer: int, rules: DealerRules) -> Self:
        return cls(seats=seats, dealer=dealer, rules=rules, guesser=seats.left_of(dealer))

    @property
    def under_way(self) -> bool:
        return bool(self.guesses or self.quick)

    @property
    def out(self) -> frozenset[Card]:
        return frozenset(turn.card for turn in self.turns).union(self.burnt)

    @property
    def just_burnt(self) -> Card | None:
        """The latest card, if it was burnt."""
        return self.burnt[-1] if self.burnt_after[-1:] == (len(self.turns),) else None

    @property
    def next_in_turn(self) -> int | None:
        """Who guesses next by the seats as they are. None if the last guesser has left."""
        last = self.turns[-1].guesser if self.turns else self.dealer
        return self.seats.left_of(last, self.dealer) if last in self.seats.order else None

    @property
    def closed(self) -> tuple[Rank, ...]:
        out = self.out
        return tuple(rank for rank in RANKS if all(Card(rank, suit) in out for suit in SUITS))

    @property
    def shots(self) -> dict[int, int]:
        return {self.dealer: 1} if self.cards_left <= LAST_CARDS else {}

    @property
    def extras(self) -> dict[str, Amounts]:
        return {"shots": self.shots}

    def public(self) -> Self:
        return replace(self, secret=None)

    def summary(self) -> dict[str, Any]:
        return {
            "over": self.over,
            "dealer": self.called(self.dealer),
            "guesser": None if self.over else self.called(self.guesser),
            "cards_left": self.cards_left,
            "closed": [rank_text(rank) for rank in self.closed],
            "drinks": {name: max(sips, 0) for name, sips in self.by_name(self.ledger).items()},
            "shots": self.by_name(self.shots),
        }

    def want(self) -> CardsWanted | None:
        if self.over:
            return None
        return CardsWanted(
            1,
            secret=len(self.guesses) < 2 and not self.quick,
            ignored=frozenset(turn.card for turn in self.turns[-1:]).union(self.burnt[-1:]),
            played=self.out,
            taken=frozenset([self.secret] if self.secret else []),
            on_purpose=not self.turns,
            shown_by=self.dealer,
        )

    def give_back(self) -> tuple[Action, ...]:
        return (Discard(),) if self.holding else ()

    def want_for(self, subject: object) -> CardsWanted | None:
        if subject == BURNING and not self.over:
            return CardsWanted(1, secret=self.holding, ignored=self.out, played=self.out, on_purpose=True)
        return self.want()

    def against_hint(self, rank: Rank) -> bool:
        """Whether the hint has ruled this rank out. Guessing it is legal all the same."""
        return self.hint is not None and self.rules.hint(self.guesses[0], rank) != self.hint

    def offer(self, cards: Sequence[Card], subject: object = None) -> Offer:
        played = cards[0] in self.out
        if subject == BURNING:
            return Offer((Burn(cards[0], anyway=played),), PLAYED if played else None)
        flip = Flip(cards[0], anyway=played)
        actions = (Discard(), flip) if self.holding else (flip,)
        if played:
            return Offer(actions, PLAYED, self.holding)
        return Offer(actions, DIFFERENT if self.hint else None, self.holding)

    def follow_ups(self, before: Self) -> tuple[Action, ...]:
        """The guess follows the seats, unless the table has given it to someone else."""
        due = self.next_in_turn
        if before.guesser != before.next_in_turn or due is None or due == self.guesser:
            return ()
        return (SetGuesser(self.called(due)),)

    def _events_since(self, before: Self) -> Iterator[Event]:
        burnt = self.burnt[len(before.burnt) :]
        turn = self.turns[-1] if len(self.turns) > len(before.turns) else None
        yield from map(Burnt, burnt)
        if turn:
            yield TurnEnded(turn)
        if turn or burnt:
            yield from (RankClosed(rank) for rank in self.closed if rank not in before.closed)
        if self.dealer != (turn.dealer if turn else before.dealer):
            yield DealPassed(self.dealer)
        if not turn and self.hint and self.hint != before.hint:
            yield Hinted(self.hint)

    def _candidates(self) -> Iterator[Action]:
        yield from (Guess(rank) for rank in RANKS)
        yield from (Quick("first"), Quick("second"))
        yield from (Quick("miss", rank) for rank in RANKS)
        yield Discard()

    def _play(self, action: Action) -> Self:
        match action:
            case FixTurn():
                return self._fix(action)
            case FixBurn():
                return self._fix_burn(action)
            case AdjustSips(player, by):
                return self._adjust(self.seats.id(player), by)
        self._require_on()
        match action:
            case Guess(rank):
                if len(self.guesses) == 2 or self.quick:
                    raise OutOfTurn("the guessing is done: this turn needs its card")
                return replace(self, guesses=(*self.guesses, rank))._advance()
            case Quick():
                if self.under_way:
                    raise OutOfTurn("this turn has already been guessed")
                return replace(self, quick=_checked(action))._advance()
            case Flip(card, anyway):
                if self.holding:
                    raise OutOfTurn("this turn already has its card")
                if card in self.out and not anyway:
                    raise AlreadyPlayed(f"{card} has already been played")
                return replace(self, secret=card, holding=True)._advance()
            case Discard():
                if not self.holding:
                    raise OutOfTurn("there is no card to discard")
                return self._without_card()
            case Burn():
                return self._burn(action)
            case SetGuesser(player):
                if self._active(player) == self.dealer:
                    raise Refused("the dealer cannot be the guesser")
                return replace(self, guesser=self._active(player), moved_on=True)
            case SetMisses(count):
                if not 0 <= count < self.rules.misses_to_pass:
                    raise Refused(f"the misses must be from 0 to {self.rules.misses_to_pass - 1}")
                return replace(self, misses=count)
            case CardsLeft(count):
                if not 0 <= count <= limits.DECK:
                    raise Refused(f"the cards left must be from 0 to {limits.DECK}")
                counted = replace(self, cards_left=count, moved_on=True)
                return replace(counted._misdeal(), over=True) if count <= LAST_CARDS else counted
        raise Malformed(f"{action.do} is not part of this game")

    def _without_card(self) -> Self:
        return replace(self, secret=None, holding=False, hint=None)

    def _burn(self, burn: Burn) -> Self:
        if burn.card is None and not self.holding:
            raise OutOfTurn("this turn has no card yet: say which to burn")
        if burn.card in self.out and not burn.anyway:
            raise AlreadyPlayed(f"{burn.card} has already been played")
        card = burn.card or self.secret  # which the public view does not have
        game = self._without_card() if card == self.secret else self
        if card:
            game = replace(game, burnt=(*self.burnt, card), burnt_after=(*self.burnt_after, len(self.turns)))
        game = replace(game, cards_left=self.cards_left - 1)
        return replace(game._misdeal(), over=True) if game.cards_left <= LAST_CARDS else game

    def _fix_burn(self, fix: FixBurn) -> Self:
        if not 1 <= fix.burn <= len(self.burnt):
            raise Refused(f"there is no burnt card {fix.burn} to fix")
        before, after = slice(fix.burn - 1), slice(fix.burn, None)
        if fix.card is None:
            return replace(
                self,
                burnt=self.burnt[before] + self.burnt[after],
                burnt_after=self.burnt_after[before] + self.burnt_after[after],
                cards_left=self.cards_left + (not self.over),
            )
        if fix.card in self.out - {self.burnt[fix.burn - 1]} and not fix.anyway:
            raise AlreadyPlayed(f"{fix.card} has already been played")
        return replace(self, burnt=(*self.burnt[before], fix.card, *self.burnt[after]))

    def _advance(self) -> Self:
        """End the turn if it has all it needs."""
        if self.secret is None:
            return self
        turn = Turn(self.rules, self.dealer, self.guesser, self.misses, self.secret, self.guesses, self.quick)
        if turn.how is None:
            return replace(self, hint=turn.hint)
        return replace(
            self._misdeal()._rotate(turn),
            turns=(*self.turns, turn),
            ledger=self.ledger.score(len(self.turns) + 1, turn.drinks, Why.PLAY),
            cards_left=self.cards_left - 1,
            over=self.cards_left - 1 <= LAST_CARDS,
            moved_on=False,
        )

    def _rotate(self, turn: Turn) -> Self:
        if turn.void:
            misses = turn.misses
        elif turn.how == "miss":
            misses = turn.misses + 1
        else:
            misses = 0
        dealer = turn.dealer
        if misses >= self.rules.misses_to_pass:
            dealer, misses = self.seats.left_of(dealer), 0
        return replace(self, dealer=dealer, misses=misses, guesser=self.seats.left_of(turn.guesser, dealer))

    def corrected(self, fix: FixTurn) -> Turn:
        """The turn as a correction would leave it, finished or not."""
        if not 1 <= fix.turn <= len(self.turns):
            raise Refused(f"there is no turn {fix.turn} to fix")
        turn = self.turns[fix.turn - 1]
        if fix.card and fix.card != turn.card:
            if fix.card in self.out and not fix.anyway:
                raise AlreadyPlayed(f"{fix.card} has already been played")
            turn = replace(turn, card=fix.card)
        if fix.guesses is not None:
            if not 1 <= len(fix.guesses) <= 2:
                raise Malformed("a turn has one guess or two")
            turn = replace(turn, guesses=fix.guesses, quick=None)
        elif fix.how or fix.rank:
            turn = replace(turn, guesses=(), quick=_checked(Quick(fix.how or "miss", fix.rank)))
        return turn if fix.void is None else replace(turn, void=fix.void)

    def _fix(self, fix: FixTurn) -> Self:
        new = self.corrected(fix)
        if new.how is None and not new.void:
            raise NeedsSecondGuess(f"turn {fix.turn} now needs a second guess, or to be void")
        fixed = replace(
            self,
            turns=(*self.turns[: fix.turn - 1], new, *self.turns[fix.turn :]),
            ledger=self.ledger.score(fix.turn, new.drinks, Why.CORRECTION),
        )
        latest = fix.turn == len(self.turns) and not self.moved_on and not self.under_way
        return fixed._rotate(new) if latest else fixed

    def _adjust(self, player: int, by: int) -> Self:
        if abs(by) > limits.SIPS:
            raise Refused(f"sips can be adjusted by at most {limits.SIPS} at once")
        return replace(self, ledger=self.ledger.book(len(self.turns), {player: by}, Why.BY_HAND))

    def _misdeal(self) -> Self:
        return replace(self._without_card(), guesses=(), quick=None)

    def _reseated(self, before: Self, action: SeatChange | SetDealer) -> Self:
        guesser = self.guesser
        if guesser not in self.seats.playing:
            guesser = before.seats.left_of(guesser)
        if guesser == self.dealer:
            guesser = self.seats.left_of(guesser)
        return replace(self, guesser=guesser, misses=self.misses if self.dealer == before.dealer else 0)
