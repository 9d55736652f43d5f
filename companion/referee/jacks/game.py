"""The referee for Jacks and Piss."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from companion.referee import limits
from companion.referee.actions import TABLE_ACTIONS, Action, Flip, Join, SeatChange, SetDealer
from companion.referee.cards import Card
from companion.referee.errors import Malformed, NeedsWinner, OutOfTurn, Refused
from companion.referee.game import Game, Offer, Want, require_chips
from companion.referee.jacks import moves
from companion.referee.jacks.actions import (
    JACKS_ACTIONS,
    ChangeRules,
    FixHand,
    Move,
    Pay,
    PickWinner,
    Show,
    ShowKitty,
)
from companion.referee.jacks.corrections import correct
from companion.referee.jacks.hand import KITTY, Hand, JacksRules, Part
from companion.referee.ledger import minus, plus, share
from companion.referee.seats import Seats
from companion.referee.trail import Trail


@dataclass(frozen=True, kw_only=True)
class JacksGame(Game):
    name = "jacks"
    unit = "chips"
    actions = TABLE_ACTIONS + JACKS_ACTIONS
    house_rules = JacksRules

    rules: JacksRules
    hand: Hand | None = None
    hands: Trail[Hand] = field(default_factory=Trail)
    antes: Mapping[int, int] = field(default_factory=dict)  # paid because the last hand left no pot

    def __post_init__(self) -> None:
        if self.rules.kitty and len(self.seats.playing) >= limits.PLAYERS:
            raise Refused(f"the deck holds a kitty for at most {limits.PLAYERS - 1} players")

    @classmethod
    def start(cls, seats: Seats, dealer: int, rules: JacksRules) -> Self:
        return cls(seats=seats, dealer=dealer, rules=rules)._ante()

    @property
    def under_way(self) -> bool:
        return self.hand is not None

    @property
    def pot(self) -> int:
        """Whatever the players are down between them, so no chip can appear or vanish."""
        return -sum(self.ledger.totals.values())

    @property
    def cost(self) -> int:
        """What it costs to go in and lose."""
        return self.rules.match(self.hand.stake if self.hand else self.pot)

    def summary(self) -> dict[str, Any]:
        return {
            "over": self.over,
            "dealer": self.called(self.dealer),
            "pot": self.pot,
            "net": self.by_name(self.ledger),
        }

    def showing(self, subject: object = None) -> int:
        """Whose hand is wanted at the showdown: `subject`'s if it can be, or else the next."""
        due = self.hand.to_show if self.hand else []
        return next((player for player in due if player == subject != KITTY), due[0])

    def want(self) -> Want | None:
        if self.hand is None:
            return None if self.over else Want(1, len(self.hands), lone=True)
        if self.hand.phase != "show":
            return None
        seen = frozenset({self.hand.piss}.union(*self.hand.shown.values()))
        return Want(4, (len(self.hands), tuple(self.hand.to_show)), ignored=seen)

    def offer(self, cards: Sequence[Card], subject: object = None) -> Offer:
        if self.hand is None:
            return Offer((Flip(cards[0]),))
        player = self.showing(subject)
        return Offer(
            (ShowKitty(tuple(cards)) if player == KITTY else Show(self.called(player), tuple(cards)),)
        )

    def _play(self, action: Action) -> Self:
        match action:
            case FixHand():
                return self._fix(action)
            case Pay():
                return self._pay(action)
        self._require_on()
        match action:
            case Flip() | ChangeRules() if self.hand:
                raise OutOfTurn("not until this hand is over")
            case Flip(card):
                if self.pot > limits.CHIPS:
                    raise Refused(f"the pot is past {limits.CHIPS:,} chips: end the game")
                parts = tuple(Part(p) for p in self.seats.around(self.dealer) if p not in self.seats.away)
                return replace(self, hand=Hand(self.rules, card, self.pot, parts))
            case ChangeRules(kitty, limit):
                rules = self.rules if kitty is None else replace(self.rules, kitty=kitty)
                return replace(self, rules=rules if limit == "same" else replace(rules, draw_limit=limit))
            case Move() | ShowKitty() | PickWinner():
                if self.hand is None:
                    raise OutOfTurn("flip the piss card first")
                return self._carry_on(moves.make(self.hand, self.seats, action))
        raise Malformed(f"{action.do} is not part of this game")

    def _book(self, amounts: Mapping[int, int], why: str, number: int | None = None) -> Self:
        return replace(self, ledger=self.ledger.book(number or len(self.hands) + 1, amounts, why))

    def _ante(self) -> Self:
        if self.pot or self.over:
            return self
        antes = dict.fromkeys(self.seats.playing, -self.rules.ante)
        return replace(self._book(antes, "ante"), antes=antes)

    def _carry_on(self, hand: Hand) -> Self:
        """Take this as the hand under way, and settle it if it is done."""
        done = hand.phase == "done"
        game = self._book(minus(hand.chips, self.hand.chips if self.hand else {}), "hand" if done else "bet")
        if not done:
            return replace(game, hand=hand)
        return replace(
            game,
            hand=None,
            hands=self.hands.add(hand),
            over=hand.ends_game,
            dealer=hand.dealer if hand.ends_game else self.seats.left_of(hand.dealer),
            moved_on=False,
            antes={},
        )._ante()

    def corrected(self, fix: FixHand) -> Hand:
        """The hand as a correction would leave it, finished or not."""
        if self.hand and fix.hand == len(self.hands) + 1:
            return correct(self.hand, self.seats, fix)
        if not 1 <= fix.hand <= len(self.hands):
            raise Refused(f"there is no hand {fix.hand} to fix")
        return correct(self.hands[fix.hand - 1], self.seats, fix)

    def _fix(self, fix: FixHand) -> Self:
        new = self.corrected(fix)
        if fix.hand > len(self.hands):
            return self._carry_on(new)
        old = self.hands[fix.hand - 1]
        if fix.hand == len(self.hands) and not self.moved_on and self.hand is None:
            unpaid = self._book(minus({}, plus(old.chips, self.antes)), "correction", fix.hand)
            earlier = self.hands.pop()[0]
            return replace(unpaid, hands=earlier, over=False, dealer=old.dealer, moved_on=True)._carry_on(new)
        if new.phase != "done":
            raise NeedsWinner(f"hand {fix.hand} now needs its winner picked")
        # Later pots stay as they were played, so this hand's players share what the pot is out by.
        difference = minus(new.chips, old.chips)
        difference = minus(difference, share(sum(difference.values()), new.players))
        return replace(
            self._book(difference, "correction", fix.hand), hands=self.hands.swap(fix.hand - 1, new)
        )

    def _pay(self, pay: Pay) -> Self:
        require_chips(pay.chips, 1)
        payer, payee = (self.seats.id(name) if name else None for name in (pay.from_, pay.to))
        if payer == payee:
            raise Refused("chips must go from one place to another")
        amounts = {p: chips for p, chips in ((payer, -pay.chips), (payee, pay.chips)) if p is not None}
        game, into_pot = self._book(amounts, "by hand"), -sum(amounts.values())
        if not into_pot:
            return game
        self._require_on()
        stake = (self.hand.stake if self.hand else self.pot) + into_pot
        if stake < bool(self.hand):
            raise Refused("the pot cannot spare that much")
        return replace(game, hand=self.hand and replace(self.hand, stake=stake), moved_on=True)._ante()

    def _misdeal(self) -> Self:
        return replace(self._book(minus({}, self.hand.chips), "misdeal"), hand=None) if self.hand else self

    def _end(self) -> Self:
        return self._book(share(self.pot, self.seats.around(self.dealer)), "pot split")

    def _reseated(self, before: Self, action: SeatChange | SetDealer) -> Self:
        if not isinstance(action, Join):
            return self
        chips = self.rules.ante if action.pays is None else action.pays
        require_chips(chips)
        return self._book({self.seats.id(action.player): -chips}, "joined")
