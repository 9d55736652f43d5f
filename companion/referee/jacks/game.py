"""The referee for Jacks and Piss."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Self

from companion.referee import limits
from companion.referee.actions import TABLE_ACTIONS, Action, Flip, Join, SeatChange, SetDealer
from companion.referee.cards import Card
from companion.referee.errors import Malformed, OutOfTurn, Refused
from companion.referee.events import Event
from companion.referee.game import DIFFERENT, CardsWanted, Game, Offer, require_chips
from companion.referee.immutable_list import ImmutableList
from companion.referee.jacks import moves
from companion.referee.jacks.actions import (
    JACKS_ACTIONS,
    Bet,
    Call,
    ChangeRules,
    Check,
    Concede,
    Declare,
    FixHand,
    Fold,
    Move,
    Pay,
    PickWinner,
    Show,
    ShowKitty,
)
from companion.referee.jacks.corrections import correct
from companion.referee.jacks.errors import NeedsWinner
from companion.referee.jacks.events import HandEnded, ShowdownBegan, WildsSet
from companion.referee.jacks.hand import HAND, KITTY, Hand, JacksRules, Part
from companion.referee.ledger import Amounts, Why, minus, share
from companion.referee.seats import Seats


@dataclass(frozen=True, kw_only=True)
class JacksGame(Game):
    name = "jacks"
    unit = "chips"
    actions = TABLE_ACTIONS + JACKS_ACTIONS
    house_rules = JacksRules
    hand_size = HAND

    rules: JacksRules
    hand: Hand | None = None
    hands: ImmutableList[Hand] = field(default_factory=ImmutableList)
    antes: Amounts = field(default_factory=dict)  # paid because the last hand left no pot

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
    def number(self) -> int:
        """Of the hand that is under way, or else the next."""
        return len(self.hands) + 1

    @property
    def pot(self) -> int:
        """It is worked out from what the players have lost in all, so no chip can appear or vanish."""
        return -sum(self.ledger.totals.values())

    @property
    def cost(self) -> int:
        """What it costs to go in and lose."""
        return self.rules.match(self.hand.stake if self.hand else self.pot)

    @property
    def shared_out(self) -> int:
        """What corrected hands pay out beyond what they did at the time. Their players have shared it."""
        paid = sum(sum(hand.chips.values()) for hand in self.hands)
        return paid - sum(sum(score.values()) for score in islice(self.ledger.scores, len(self.hands)))

    def summary(self) -> dict[str, Any]:
        return {
            "over": self.over,
            "dealer": self.called(self.dealer),
            "pot": self.pot,
            "net": self.by_name(self.ledger),
        }

    def want(self) -> CardsWanted | None:
        piss = CardsWanted(1, len(self.hands), on_purpose=True, shown_by=self.dealer)
        if self.hand is None:
            return None if self.over else piss
        if not self.hand.begun:
            return replace(piss, taken=frozenset({self.hand.piss}))
        if self.hand.phase != "show":
            return None
        seen = frozenset({self.hand.piss}.union(*self.hand.shown.values()))
        return CardsWanted(
            HAND, len(self.hands), ignored=seen, owners=tuple(self.hand.to_show), showdown=True
        )

    @property
    def in_play(self) -> frozenset[Card]:
        return frozenset([self.hand.piss] if self.hand else [])

    def still_selected(self, before: Self, selected: frozenset[int]) -> frozenset[int]:
        was, now = before.hand, self.hand
        if now is None or now.phase != "declare":
            return frozenset()
        if was and was.phase != "declare":
            # After Undo the same choice is offered, to be put right. A new hand starts with nobody in.
            is_same_hand = (was.piss, before.number) == (now.piss, self.number)
            selected = frozenset(part.player for part in was.entered if is_same_hand)
        return selected.intersection(part.player for part in now.parts if part.in_ is not False)

    def offer(self, cards: Sequence[Card], subject: object = None) -> Offer:
        if self.hand is None:
            return Offer((Flip(cards[0]),))
        if not self.hand.begun:
            return Offer((FixHand(self.number, card=cards[0]),), DIFFERENT, drops_a_card=True)
        to_show = self.hand.to_show
        player = next((player for player in to_show if player == subject), to_show[0])
        return Offer(
            (ShowKitty(tuple(cards)) if player == KITTY else Show(self.called(player), tuple(cards)),)
        )

    def _events_since(self, before: Self) -> Iterator[Event]:
        hand, was = self.hand, before.hand
        if len(self.hands) > len(before.hands):
            yield HandEnded(self.hands[-1])
            was = None
        if hand and (was is None or hand.piss != was.piss):
            yield WildsSet(hand.piss)
        elif hand and was and hand.phase == "show" and was.phase != "show":
            yield ShowdownBegan()

    def _candidates(self) -> Iterator[Action]:
        if self.hand is None:
            return
        for name in map(self.called, self.hand.players):
            yield from (Declare(name, True), Declare(name, False))
            yield from (Check(name), Call(name), Bet(name, self.hand.level + 1), Fold(name))
            yield from (Concede(name), PickWinner((name,)))
        yield PickWinner(kitty=True)

    def checks_all_round(self) -> list[Check]:
        """The checks that would end the betting, in turn. Empty if someone has a bet to answer."""
        checks: list[Check] = []
        game = self
        while game.hand and game.hand.phase == "bet" and game.hand.to_act is not None:
            check = Check(game.called(game.hand.to_act))
            if not game.can(check):
                return []
            checks.append(check)
            game = game.play(check)
        return checks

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
                if limit != "same":
                    rules = replace(rules, draw_limit=limit)
                return replace(self, rules=rules)
            case Move() | ShowKitty() | PickWinner():
                if self.hand is None:
                    raise OutOfTurn("flip the piss card first")
                return self._carry_on(moves.make(self.hand, self.seats, action))
        raise Malformed(f"{action.do} is not part of this game")

    def _book(self, amounts: Amounts, why: Why) -> Self:
        return replace(self, ledger=self.ledger.book(self.number, amounts, why))

    def _score(self, number: int, due: Amounts, why: Why) -> Self:
        return replace(self, ledger=self.ledger.score(number, due, why))

    def _ante(self) -> Self:
        if self.pot or self.over:
            return self
        antes = dict.fromkeys(self.seats.playing, -self.rules.ante)
        return replace(self._book(antes, Why.ANTE), antes=antes)

    def _carry_on(self, hand: Hand, why: Why = Why.PLAY) -> Self:
        """Take this as the hand under way, and settle it if it is done."""
        game = self._score(self.number, hand.chips, why)
        if hand.phase != "done":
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
        if self.hand and fix.hand == self.number:
            return correct(self.hand, self.seats, fix)
        if not 1 <= fix.hand <= len(self.hands):
            raise Refused(f"there is no hand {fix.hand} to fix")
        return correct(self.hands[fix.hand - 1], self.seats, fix)

    def _fix(self, fix: FixHand) -> Self:
        hand = self.corrected(fix)
        if fix.hand == self.number:
            return self._carry_on(hand, Why.CORRECTION)
        latest = fix.hand == len(self.hands) and not self.moved_on and not self.under_way
        if latest:
            return self._reopen()._carry_on(hand, Why.CORRECTION)
        return self._rescore(fix.hand, hand)

    def _reopen(self) -> Self:
        """Take back all that followed from the last hand's end: the antes, the deal, the game's end."""
        earlier, last = self.hands.pop()
        game = self._book(minus({}, self.antes), Why.ANTE)
        return replace(game, hands=earlier, antes={}, over=False, dealer=last.dealer, moved_on=True)

    def _rescore(self, number: int, hand: Hand) -> Self:
        """Score an old hand again. Later pots stand, so its players share any difference in the pot."""
        if hand.phase != "done":
            raise NeedsWinner(f"hand {number} now needs its winner picked")
        out_by = sum(hand.chips.values()) - sum(self.ledger.scored(number).values())
        due = minus(hand.chips, share(out_by, hand.players))
        return replace(self._score(number, due, Why.CORRECTION), hands=self.hands.swap(number - 1, hand))

    def _pay(self, pay: Pay) -> Self:
        require_chips(pay.chips, 1)
        payer = self.seats.id(pay.from_) if pay.from_ else None
        payee = self.seats.id(pay.to) if pay.to else None
        if payer == payee:
            raise Refused("chips must go from one place to another")
        sides = {payer: -pay.chips, payee: pay.chips}
        amounts = {player: chips for player, chips in sides.items() if player is not None}
        game, into_pot = self._book(amounts, Why.BY_HAND), -sum(amounts.values())
        if not into_pot:
            return game
        self._require_on()
        hand = self.hand and replace(self.hand, stake=self.hand.stake + into_pot)
        left = hand.stake if hand else game.pot
        least = 1 if hand else 0  # an empty pot is anted again, but only between hands
        if left < least:
            raise Refused("the pot cannot spare that much")
        return replace(game, hand=hand, moved_on=True)._ante()

    def _misdeal(self) -> Self:
        if self.hand is None:
            return self
        return replace(self._score(self.number, {}, Why.MISDEAL), hand=None)

    def _end(self) -> Self:
        return self._book(share(self.pot, self.seats.around(self.dealer)), Why.POT_SPLIT)

    def _unjoin(self, player: int) -> Self:
        game = super()._unjoin(player)
        if game.pot <= 0:
            raise Refused("the pot cannot spare that much")
        return game

    def _reseated(self, before: Self, action: SeatChange | SetDealer) -> Self:
        if not isinstance(action, Join):
            return self
        chips = self.rules.ante if action.pays is None else action.pays
        require_chips(chips)
        return self._book({self.seats.id(action.player): -chips}, Why.JOINED)
