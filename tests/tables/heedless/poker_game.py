"""The table's own game of Jacks and Piss. Only the ranking of hands is the product's."""

from typing import NamedTuple

from companion.referee.cards import DECK, Card
from companion.referee.jacks.poker import strength
from tests.tables.heedless.script import Cue, Move, Script, Shot
from vision.sight import Mode

HANDS = 5  # the last is won by a player who goes in alone
_HAND = 4  # cards
_HANDS_BETWEEN_PAUSES = 3
_PART_SIZES = (1, 2, 4, 4, 4)
_PART_HELD, _HAND_HELD, _STRAY_HELD = (1.0, 1.4), (1.2, 2.0), (1.6, 2.2)  # seconds
_BESIDE_THE_MIDDLE = (1.0, 0.0)

Cards = tuple[Card, ...]


class PlayedHand(NamedTuple):
    piss: Card
    entered: tuple[int, ...]  # from the dealer's left
    bets: dict[int, str]  # what each player did, if anyone bet: "Bet 1", "Call" or "Fold"
    winners: tuple[int, ...]


class PokerScript(Script):
    """No two hands have the same piss card, so that the table can tell them apart by it."""

    def __init__(self, mode: Mode, seed: int, rounds: int = HANDS) -> None:
        super().__init__(mode, seed)
        self.hands: list[PlayedHand] = []
        self._chairs = list(range(len(self.players)))  # where each player really sits
        piss_cards = self.rng.sample(DECK, rounds)
        for number, piss in enumerate(piss_cards):
            self._deck = [card for card in self.rng.sample(DECK, len(DECK)) if card not in piss_cards]
            self._hand(number, piss, is_last=number + 1 == rounds)
            if (number + 1) % _HANDS_BETWEEN_PAUSES == 0 and number + 1 < rounds:
                self.pause(number)

    def _deal(self) -> Cards:
        return tuple(self._deck.pop() for _ in range(_HAND))

    def _bets(self, entered: list[int]) -> dict[int, str]:
        if len(entered) < 2 or not self.now_and_then():
            return {}
        bets = dict.fromkeys(entered, "Call") | {entered[0]: "Bet 1"}
        return bets | {entered[-1]: "Fold"} if len(entered) > 2 and self.rng.random() < 0.5 else bets

    def _hold_a_stray(self) -> None:
        """An unplayed card is shown on purpose: "What would I have drawn?"."""
        card, seconds = (self._deck.pop(),), self.rng.uniform(*_STRAY_HELD)
        if self.is_held_up:
            self.steps.append(Shot(Move.HOLD, card, seconds))
        else:
            self.steps += [Shot(Move.PUT, card, seconds, place=_BESIDE_THE_MIDDLE), Shot(Move.TAKE, card)]
        self.rest(0.5, 2)

    def _flash_a_stray(self) -> None:
        self.flash(self._deck.pop())

    def _hold_hand(self, cards: Cards, is_played: bool) -> None:
        size = self.rng.choice(_PART_SIZES)
        for first in range(0, _HAND, size):
            seconds = self.rng.uniform(*(_HAND_HELD if size == _HAND else _PART_HELD))
            self.steps.append(Shot(Move.HOLD, cards[first : first + size], seconds, is_played=is_played))
            self.rest(0.3, 1.5)

    def _hold_hands(self, hands: list[Cards], strays: list[Cards]) -> None:
        if len(hands) > 1 and self.now_and_then():
            both, hands = hands[0] + hands[1], hands[2:]
            self.steps.append(Shot(Move.HOLD_TWO_HANDS, both, self.rng.uniform(*_HAND_HELD), is_played=True))
            self.rest(0.3, 1.5)
        for cards in self.rng.sample(hands + strays, len(hands + strays)):
            self._hold_hand(cards, cards in hands)

    def _lay_hands(self, hands: dict[int, Cards], strays: dict[int, Cards]) -> None:
        if self.now_and_then():
            one, other = self.rng.sample(range(len(self.players)), 2)
            self._chairs[one], self._chairs[other] = self._chairs[other], self._chairs[one]
        if self.now_and_then():
            discards, chair = self._deal(), self._chairs[self.rng.choice(list(hands))]
            self.steps.append(Shot(Move.DISCARD, discards, hands=((chair, discards),)))
            self.rest(1, 3)
        laid = tuple((self._chairs[player], cards) for player, cards in (hands | strays).items())
        self.steps.append(Shot(Move.TURN_OVER, sum(hands.values(), ()), hands=laid, is_played=True))

    def _showdown(self, number: int, hands: dict[int, Cards], out: list[int]) -> None:
        """The hands may come before the betting is over, and players who are out may show theirs."""
        strays = {player: self._deal() for player in out if self.now_and_then()}
        waiting = self.rng.sample(list(hands.values()), len(hands))
        if self.is_held_up and self.now_and_then():
            self._hold_hand(waiting.pop(), is_played=True)
        self.say(number, Cue.BETTING)
        self.rest(1, 6)
        if self.is_held_up:
            self._hold_hands(waiting, list(strays.values()))
        else:
            self._lay_hands(hands, strays)
        self.rest(3, 8)
        self.say(number, Cue.COUNT)
        if self.is_held_up and self.now_and_then():
            self.protest(self.rng.choice(self.rng.choice(list(hands.values()))))
        if self.now_and_then():
            self._hold_a_stray()
        self.say(number, Cue.PAYING)

    def _hand(self, number: int, piss: Card, is_last: bool) -> None:
        order = [(number + place) % len(self.players) for place in range(len(self.players))]
        going = self.rng.sample(order, 1 if is_last else self.rng.randint(2, len(order)))
        entered = [player for player in order if player in going]
        bets = self._bets(entered)
        hands = {player: self._deal() for player in entered if bets.get(player) != "Fold"}
        strengths = {player: strength(cards, piss) for player, cards in hands.items()}
        winners = tuple(player for player in hands if strengths[player] == max(strengths.values()))
        self.hands.append(PlayedHand(piss, tuple(entered), bets, winners))

        self.shuffle()
        self.rest(8, 20)
        self.say(number - 1, Cue.PAST)
        self.say(number, Cue.BEGUN)
        self.play(piss, (0, 0), is_first=True)
        self.say(number, Cue.SHOWN)
        self.rest(1, 4)
        if self.now_and_then():
            self.rng.choice([self._hold_a_stray, self._flash_a_stray])()
        self.say(number, Cue.DECLARING)
        self.rest(6, 15)
        if is_last:
            self.say(number, Cue.COUNT)
        else:
            self._showdown(number, hands, [player for player in order if player not in going])
        self.rest(1, 6)
