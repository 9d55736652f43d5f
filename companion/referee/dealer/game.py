"""The referee for Fuck the Dealer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from companion.referee import limits
from companion.referee.actions import TABLE_ACTIONS, Action, Flip, SeatChange, SetDealer
from companion.referee.cards import DECK, RANKS, SUITS, Card, Rank, rank_text
from companion.referee.dealer import corrections
from companion.referee.dealer.actions import (
    DEALER_ACTIONS,
    AdjustSips,
    Burn,
    CardsLeft,
    ChangeGuess,
    Discard,
    FixBurn,
    FixTurn,
    Guess,
    LeaveOpen,
    Quick,
    SayRoles,
    SetGuesser,
    SetMisses,
    WasNextGuess,
    WasSecondGuess,
)
from companion.referee.dealer.errors import NeedsSecondGuess
from companion.referee.dealer.events import Burnt, DealPassed, Hinted, RankClosed, TurnEnded
from companion.referee.dealer.roles import Doubt, Roles, certain, unless_settled
from companion.referee.dealer.turn import DealerRules, Hint, Turn
from companion.referee.errors import AlreadyPlayed, Malformed, OutOfTurn, Refused
from companion.referee.events import Event
from companion.referee.game import DIFFERENT, PLAYED, CardsWanted, Game, Offer
from companion.referee.ledger import Amounts, Why
from companion.referee.seats import Seats

LAST_CARDS = 3
BURNING = "burning"  # the subject that the table asks for, to burn the next card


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
    doubt: Doubt | None = None  # of those three, since an open turn
    is_presumed: bool = False  # the table has yet to say that the dealer and the guesser are right
    cards_left: int = len(DECK)
    turns: tuple[Turn, ...] = ()
    burnt: tuple[Card, ...] = ()
    burnt_after: tuple[int, ...] = ()  # how many turns there had been, at each
    guesses: tuple[Rank, ...] = ()
    changed_from: Rank | None = None  # the first guess, before the guesser thought again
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
        """Nobody's, until it is known who deals last."""
        return {self.dealer: 1} if self.cards_left <= LAST_CARDS and len(self.roles.dealers) == 1 else {}

    @property
    def roles(self) -> Doubt:
        return self.doubt or certain(Roles(self.dealer, self.guesser, self.misses))

    @property
    def untold(self) -> list[int]:
        """The numbers of the turns whose sips still wait for the table."""
        return [number for number, turn in enumerate(self.turns, 1) if turn.is_untold]

    @property
    def open_rounds(self) -> int:
        return len(self.untold)

    @property
    def is_played_aloud(self) -> bool:
        """Whether the table has said nothing of the last turn, or of this one."""
        return bool(self.turns) and self.turns[-1].is_open and not self.under_way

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
            **({"open": self.untold} if self.untold else {}),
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
            on_purpose=not self.turns and not self.holding,
            shown_by=self.dealer,
            is_aloud=self.is_played_aloud,
        )

    def give_back(self) -> tuple[Action, ...]:
        return (Discard(),) if self.holding else ()

    def leave_open(self) -> tuple[Action, ...]:
        return (LeaveOpen(),) if self.holding else ()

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
        return Offer(actions, DIFFERENT if self.holding else None, self.holding)

    def follow_ups(self, before: Self) -> tuple[Action, ...]:
        """The guess follows the seats, unless the table has given it to someone else."""
        due = self.next_in_turn
        if self.doubt or before.guesser != before.next_in_turn or due is None or due == self.guesser:
            return ()
        return (SetGuesser(self.called(due)),)

    def _events_since(self, before: Self) -> Iterator[Event]:
        burnt = self.burnt[len(before.burnt) :]
        turns = self.turns[len(before.turns) :]
        turn = turns[-1] if turns else None
        yield from map(Burnt, burnt)
        if turn:
            yield TurnEnded(turn)
        if turn or burnt:
            yield from (RankClosed(rank) for rank in self.closed if rank not in before.closed)
        if self.dealer != (turn.dealer if turn else before.dealer) and len(self.roles.dealers) == 1:
            yield DealPassed(self.dealer)
        if self.hint and (turn or self.hint != before.hint):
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
            case SayRoles():
                return self._say_roles(action)
        self._require_on()
        match action:
            case Guess(rank):
                if len(self.guesses) == 2 or self.quick:
                    raise OutOfTurn("the guessing is done: this turn needs its card")
                return replace(self, guesses=(*self.guesses, rank))._advance()
            case ChangeGuess(rank):
                if len(self.guesses) != 1 or self.holding:
                    raise OutOfTurn("only a first guess can be changed, and only before the hint")
                return replace(self, guesses=(rank,), changed_from=self.guesses[0])
            case WasSecondGuess():
                if self.changed_from is None or len(self.guesses) != 1:
                    raise OutOfTurn("no guess has just been changed")
                guesses = (self.changed_from, *self.guesses)
                return replace(self, guesses=guesses, changed_from=None, hint=None)._advance()
            case WasNextGuess():
                return self._take_last_guess()
            case Quick(how):
                if self.under_way and not (self.hint and how == "second"):
                    raise OutOfTurn("this turn has already been guessed")
                return replace(self, quick=action.checked())._advance()
            case LeaveOpen():
                if not self.holding:
                    raise OutOfTurn("this turn has no card yet")
                return self._leave_open()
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
                return self._with_roles_by_hand(None, self._active(player))
            case SetMisses(count):
                if not 0 <= count < self.rules.misses_to_pass:
                    raise Refused(f"the misses must be from 0 to {self.rules.misses_to_pass - 1}")
                roles = self.roles
                possible = frozenset(one._replace(misses=count) for one in roles.possible)
                return self._with_roles(Doubt(roles.presumed._replace(misses=count), possible))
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

    def _turn_with(self, card: Card) -> Turn:
        return Turn(
            *(self.rules, self.dealer, self.guesser, self.misses, card, self.guesses, self.quick),
            hinted=self.hint is not None,
            changed_from=self.changed_from,
            circle=self.seats.playing,
            follows=not self.moved_on,
            doubt=self.doubt,
        )

    def _advance(self) -> Self:
        """End the turn if it has all it needs."""
        if self.secret is None:
            return self
        turn = self._turn_with(self.secret)
        return replace(self, hint=turn.hint) if turn.how is None else self._end_turn(turn)

    def _leave_open(self) -> Self:
        if self.secret is None:  # a public view has no card to lay, but can tell who is next
            unknown = replace(self._turn_with(DECK[0]), guesses=(), left_open=True)
            return replace(self._end_turn(unknown), turns=self.turns)
        return self._end_turn(replace(self._turn_with(self.secret), left_open=True))

    def _take_last_guess(self) -> Self:
        last = self.turns[-1] if self.turns and not (self.moved_on or self.under_way) else None
        if last is None or not last.hinted or len(last.guesses) != 2:
            raise OutOfTurn("no turn has just ended on a second guess")
        reopened = replace(last, guesses=last.guesses[:1], left_open=True)
        game = self._with_turns([*self.turns[:-1], reopened])._rotate(reopened)
        return replace(game, guesses=last.guesses[1:])._advance()

    def _end_turn(self, turn: Turn) -> Self:
        return replace(
            self._misdeal()._rotate(turn),
            turns=(*self.turns, turn),
            ledger=self.ledger.score(len(self.turns) + 1, turn.drinks, Why.PLAY),
            cards_left=self.cards_left - 1,
            over=self.cards_left - 1 <= LAST_CARDS,
            moved_on=False,
        )

    def _with_roles(self, roles: Doubt, **changes: Any) -> Self:
        dealer, guesser, misses = roles.presumed
        doubt = unless_settled(roles)
        changes.setdefault("is_presumed", doubt is not None and doubt.is_about_players)
        return replace(self, dealer=dealer, guesser=guesser, misses=misses, doubt=doubt, **changes)

    def _rotate(self, turn: Turn) -> Self:
        if turn.is_open:
            return self._with_roles(turn.next_roles, is_presumed=True)
        return self._with_roles(turn.next_roles)

    def _with_turns(self, turns: Sequence[Turn]) -> Self:
        """Score again each of the turns that has changed."""
        ledger = self.ledger
        for number, (old, new) in enumerate(zip(self.turns, turns, strict=True), 1):
            if new is not old:
                ledger = ledger.score(number, new.drinks, Why.CORRECTION)
        return replace(self, turns=tuple(turns), ledger=ledger)

    def _with_roles_by_hand(self, dealer: int | None, guesser: int | None) -> Self:
        return self._with_roles(self.roles.overruled(dealer, guesser, self.seats.playing), moved_on=True)

    def _say_roles(self, said: SayRoles) -> Self:
        if not (said.dealer or said.guesser):
            raise Malformed("roles needs a dealer, a guesser, or both")
        dealer = self._active(said.dealer) if said.dealer else None
        guesser = self._active(said.guesser) if said.guesser else None
        left = self.roles.told(dealer, guesser)
        if left is None:
            return self._with_roles_by_hand(dealer, guesser)
        turns = self.turns if self.moved_on else corrections.backwards(self.turns, len(self.turns), left)
        return self._with_turns(turns)._with_roles(left)

    def corrected(self, fix: FixTurn) -> Turn:
        """The turn as a correction would leave it, finished or not."""
        if not 1 <= fix.turn <= len(self.turns):
            raise Refused(f"there is no turn {fix.turn} to fix")
        turn = self.turns[fix.turn - 1]
        if fix.card != turn.card and fix.card in self.out and not fix.anyway:
            raise AlreadyPlayed(f"{fix.card} has already been played")
        return corrections.correct(turn, self.seats, fix)

    def _fix(self, fix: FixTurn) -> Self:
        new, place = self.corrected(fix), fix.turn - 1
        if new.how is None and not (new.void or new.left_open):
            raise NeedsSecondGuess(f"turn {fix.turn} now needs a second guess, or to be void")
        turns = corrections.forwards([*self.turns[:place], new, *self.turns[fix.turn :]], place)
        if new.follows:
            turns = corrections.backwards(turns, place, new.roles)
        fixed = self._with_turns(turns)
        if self.moved_on:
            return fixed
        if fix.turn == len(self.turns) and not self.under_way:
            return fixed._rotate(new)
        left = self.doubt and self.doubt.within(turns[-1].next_roles.possible)
        return fixed._with_roles(left) if left else fixed

    def _adjust(self, player: int, by: int) -> Self:
        if abs(by) > limits.SIPS:
            raise Refused(f"sips can be adjusted by at most {limits.SIPS} at once")
        return replace(self, ledger=self.ledger.book(len(self.turns), {player: by}, Why.BY_HAND))

    def _misdeal(self) -> Self:
        return replace(self._without_card(), guesses=(), changed_from=None, quick=None)

    def _reseated(self, before: Self, action: SeatChange | SetDealer) -> Self:
        guesser = self.guesser
        if guesser not in self.seats.playing:
            guesser = before.seats.left_of(guesser)
        if guesser == self.dealer:
            guesser = self.seats.left_of(guesser)
        roles = Roles(self.dealer, guesser, self.misses if self.dealer == before.dealer else 0)
        if self.doubt is None or isinstance(action, SetDealer):
            return self._with_roles(certain(roles))
        return self._with_roles(self.doubt.reseated(roles, self.seats.playing))
