"""Takes hands as they are read, lets the table put them right, and plays them once it confirms them."""

from companion.referee.cards import Card
from companion.referee.errors import AlreadyPlayed, Refused
from companion.referee.events import Event
from companion.session import requests
from companion.session.card_filter.memory import Status, mark
from companion.session.card_filter.request import Finding
from companion.session.public import HandsRevealed, InHiddenHand
from companion.session.state import Phone, State
from companion.session.waiting_hands import Origin


class WholeHands:
    def __init__(self, state: State) -> None:
        self._state = state

    def read(self, finding: Finding, phone: Phone, *first: Event) -> None:
        if finding.contested is not None:
            self.take_back(finding.contested, Status.UNDONE)
        elif finding.cards:
            self._take(
                finding.cards, finding.owner, Origin.GUESSED if phone is None else Origin.PHONE, phone, *first
            )

    def _take(
        self, cards: tuple[Card, ...], owner: int | None, origin: Origin, phone: Phone, *first: Event
    ) -> None:
        state = self._state
        policy = state.filters[phone].policy
        mark(policy.memory.of(cards), Status.USED)
        if owner is None:  # the game names no owners
            state.play(state.game.offer(cards, state.subject).actions, *first)
            return
        if origin is Origin.TOLD or not state.want.revealed:
            policy.learn({owner: cards})
        state.hands.add(state.want, owner, cards, origin)
        self._changed(*first)

    def _changed(self, *events: Event) -> None:
        state = self._state
        state.selected = frozenset()
        for card_filter in state.filters.values():
            card_filter.policy.hands_changed()
        state.look_again()
        if not self._move_on(*events):
            state.tell(*events)

    def _move_on(self, *events: Event) -> bool:
        """Turn the hands over if all are in, or play them if the game has no reveal. Says if it did."""
        state, waiting = self._state, self._state.waiting
        if not state.want.revealed and (actions := state.hands.actions(state.game)):
            state.play(actions, *events)
            return True
        if waiting.outcome and not all(waiting.hands.values()):
            state.hands.turn_over()
            state.tell(*events, HandsRevealed())
            return True
        return False

    def carry_on(self) -> None:
        """After a tap or a hand, others may be complete, or have only one owner left."""
        state = self._state
        self._move_on()
        while (
            finding := state.filters[None].look_again(state.request())
        ).cards or finding.contested is not None:
            self.read(finding, None)

    def _hidden_with(self, card: Card) -> int | None:
        """The owner of the face-down hand that has this card, if any."""
        hands = self._state.hands.waiting(self._state.want)
        return next((owner for owner, hand in hands.items() if card in hand.cards and not hand.face_up), None)

    def _require_unseen(self, card: Card, beside: tuple[Card, ...] = ()) -> None:
        want = self._state.want
        if self._hidden_with(card) is not None:
            raise InHiddenHand(f"{card.pretty} was read in another hand")
        if card in beside or card in requests.without(want, self._state.hands.waiting(want)).ignored:
            raise AlreadyPlayed(f"{card.pretty} is already on the table")

    def tap_in(self, card: Card, instead_of: Card | None) -> None:
        table, request = self._state.filters[None], self._state.request()
        assert request
        if card != instead_of:
            self._require_unseen(card, table.finding.gathered)
        table.policy.tap_in(card, instead_of, request)

    def claim(self, card: Card, instead_of: Card | None) -> None:
        """Tap in a card that a face-down hand has. That hand was read wrongly, so it is due again."""
        state, owner, request = self._state, self._hidden_with(card), self._state.request()
        if owner is None or request is None:
            raise Refused(f"no face-down hand has {card.pretty}")
        state.subject = request.turn  # or the hand that is due again would take its turn
        state.filters[None].policy.tap_in(card, instead_of, request)
        self.take_back(owner, Status.UNDONE, but_for=card)

    def name_owner(self, owner: int | None) -> None:
        """Of the cards that the table is being asked about. None means that they are no hand."""
        table = self._state.filters[None]
        if owner is None:
            table.policy.strike(table.finding.gathered)
        else:
            self._take(table.finding.gathered, owner, Origin.TOLD, None)

    def take_back(self, owner: int, status: Status, but_for: Card | None = None) -> None:
        state = self._state
        cards = [card for card in state.hands.waiting(state.want)[owner].cards if card != but_for]
        state.hands.drop([owner])
        for card_filter in state.filters.values():
            card_filter.policy.take_back(cards, status)
        self._changed()

    def swap(self, one: int, other: int) -> None:
        self._state.hands.swap(one, other)
        self._changed()

    def change_card(self, owner: int, wrong: Card, right: Card) -> None:
        if right != wrong:
            self._require_unseen(right)
        self._state.hands.change_card(owner, wrong, right)
        self._changed()

    def confirm(self, *first: Event) -> None:
        state, waiting = self._state, self._state.waiting
        if waiting.outcome is None:
            raise Refused("not every hand is in yet")
        state.filters[None].policy.learn(waiting.hands)
        state.play(state.hands.actions(state.game), *first)
