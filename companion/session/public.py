"""All that a page may know of the game in play. Nothing here depends on a secret card."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from companion.money import ChipValue
from companion.people.person import Person
from companion.referee.actions import Action
from companion.referee.cards import Card
from companion.referee.errors import AlreadyPlayed, Refused
from companion.referee.events import Event
from companion.referee.game import Game, Question
from companion.session.card_filter import holding
from companion.session.card_filter.thresholds import THRESHOLDS
from vision.sight import Sight

# Given the game before a move and after it: the actions that the table would add, from what it remembers.
Adds = Callable[[Game, Game], tuple[Action, ...]]


class InHiddenHand(AlreadyPlayed):
    """The card was read in a hand that is still face down, so nobody can see if it was misread."""


@dataclass(frozen=True)
class CardsRead(Event):
    """The change came from the camera, and not from a tap."""


@dataclass(frozen=True)
class Misdealt(Event):
    """The round was thrown in. It is an event because the screen may otherwise look the same."""


@dataclass(frozen=True)
class Asked(Event):
    """The camera has seen a card that the table must be asked about."""

    question: Question


@dataclass(frozen=True)
class HandsRevealed(Event):
    """The last hand is in, so all may be turned over."""


@dataclass(frozen=True)
class AskedAgain(Event):
    """A secret card has been dropped unseen, as it may no longer be the right one."""


@dataclass(frozen=True)
class Seated(Event):
    """Someone who asked to join from their own phone has been given a seat."""

    name: str


@dataclass(frozen=True)
class Change:
    before: Game
    after: Game
    events: tuple[Event, ...]  # none for an undo: nothing has happened at the table
    people_before: Sequence[Person] = ()  # only if the seats have changed


def moves_on(change: Change) -> bool:
    """Whether a different move is now due. A card that is read changes that only if it ends the round."""
    if CardsRead() in change.events:
        before, after = change.before, change.after
        is_a_whole_round = not after.under_way and len(after.ledger.scores) > len(before.ledger.scores)
        return is_a_whole_round or (before.under_way and not after.under_way)
    return change.after is not change.before


@dataclass(frozen=True)
class Watching:
    """What the table may know of what the camera is doing."""

    question: Question | None
    named: tuple[Card, ...]  # the cards that the question is about, where they are no secret
    seen: bool
    advice: str | None
    likeliest: tuple[Card, ...]  # for a card that will not settle, and is no secret
    gathered: tuple[Card, ...]  # of a hand that is part read, or whose owner is being asked for
    subject: object  # whose cards the table asked for, if not the next in turn
    progress: float  # towards taking what is in view, in a few steps from 0 to 1
    lamp: bool  # the room is dim, and cards are likely
    blackout: bool  # the camera works, and sees nothing at all


@dataclass(frozen=True)
class PhoneWatching:
    """What a player may know of what their own phone's camera is doing. It names no card."""

    advice: str | None
    progress: float
    gathered: int  # cards of their hand that stay read if they are lowered


@dataclass(frozen=True)
class Waiting:
    """The hands that wait for the table to confirm them, by owner."""

    hands: Mapping[int, tuple[Card, ...]] = field(default_factory=dict)  # no cards while it is face down
    certain: frozenset[int] = frozenset()  # these came from their owners' own phones
    due: tuple[int, ...] = ()  # those who have no hand yet
    turn: int | None = None  # who gets the next one that is held up or tapped in
    outcome: Game | None = None  # once all are in: the game as it would be if they were confirmed


def practice_progress(sight: Sight) -> float:
    """How far the ring would have filled, if the card in view were a game's first."""
    held = (holding.progress(sighting, sight.t, THRESHOLDS.on_purpose) for sighting in sight.cards)
    return max(held, default=holding.SEEN if sight.seen else 0)


class PublicSession(Protocol):
    """A `Session` as a page is handed it, with no way to the game that has the secret."""

    cards_are_open: Callable[[], bool]
    adds: Adds | None

    @property
    def game(self) -> Game: ...
    @property
    def people(self) -> list[Person]: ...
    @property
    def chip(self) -> ChipValue: ...
    @property
    def id(self) -> str | None: ...
    @property
    def warning(self) -> str: ...
    @property
    def selected(self) -> frozenset[int]: ...
    @property
    def wants_cards(self) -> bool: ...
    @property
    def watching(self) -> Watching: ...
    @property
    def waiting(self) -> Waiting: ...
    @property
    def phones(self) -> frozenset[int]: ...
    @property
    def phones_asked(self) -> frozenset[int]: ...
    @property
    def joining(self) -> tuple[str, ...]: ...
    def why_no_seat(self, name: str) -> Refused | None: ...
    def join(self, name: str) -> None: ...
    def stop_joining(self, name: str) -> None: ...
    def watching_for(self, player: int) -> PhoneWatching: ...
    def __hash__(self) -> int: ...
    def can(self, *actions: Action) -> bool: ...
    def do(self, *actions: Action) -> None: ...
    def tap_in(self, card: Card, instead_of: Card | None = None) -> None: ...
    def claim(self, card: Card, instead_of: Card | None = None) -> None: ...
    def answer(self, yes: bool) -> None: ...
    def name_owner(self, owner: int) -> None: ...
    def ask_for(self, subject: object) -> None: ...
    def toggle_selected(self, player: int) -> None: ...
    def confirm(self) -> None: ...
    def swap_hands(self, one: int, other: int) -> None: ...
    def throw_out(self, owner: int) -> None: ...
    def change_card(self, owner: int, wrong: Card, right: Card) -> None: ...
