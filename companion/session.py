"""Runs one game with no screen. Sights and taps go in; events and a public view come out.

It alone holds the secret card: nothing that it hands out depends on one.
"""

from collections.abc import Callable
from dataclasses import dataclass

from companion.lookout import Lookout
from companion.referee.actions import Action, Redo, Undo
from companion.referee.cards import Card
from companion.referee.events import Event
from companion.referee.game import Game, Question
from companion.table import Table
from vision.sight import Sight


@dataclass(frozen=True)
class CardsRead(Event):
    """It was the camera that played."""


@dataclass(frozen=True)
class Asked(Event):
    """The camera has seen a card that the table must say yes or no to."""

    question: Question


@dataclass(frozen=True)
class Change:
    before: Game
    after: Game
    events: tuple[Event, ...]  # none for an undo: nothing has happened at the table


@dataclass(frozen=True)
class Watching:
    """What the table may know of what the camera is doing."""

    question: Question | None
    seen: bool
    advice: str | None
    likeliest: tuple[Card, ...]  # for a card that will not settle, and is no secret
    gathered: tuple[Card, ...]  # of a hand that is part read
    subject: object  # whose cards the table asked for, if not the next in turn


class Session:
    def __init__(self, table: Table) -> None:
        self._table, self._lookout = table, Lookout()
        self.game, self.people = table.public, table.people()
        self.listeners: list[Callable[[Change], None]] = []
        self._lookout.follow(table.match.game)

    @property
    def table(self) -> Table:
        """With its secret, for tools and tests. No page may look."""
        return self._table

    @property
    def id(self) -> str | None:
        """In the journal, if it is saved."""
        return self._table.id

    @property
    def warning(self) -> str:
        """Of damage to the stored game."""
        return self._table.warning

    @property
    def wants_cards(self) -> bool:
        return self.game.want() is not None

    @property
    def watching(self) -> Watching:
        lookout = self._lookout
        question = lookout.question.question if lookout.question else None
        gathered = tuple(lookout.gathered)
        return Watching(question, lookout.seen, lookout.advice, lookout.likeliest, gathered, lookout.subject)

    def can(self, *actions: Action) -> bool:
        if actions in ((Undo(),), (Redo(),)):
            return self._table.match.can(actions[0])
        return self.game.can(*actions)

    def _tell(self, change: Change) -> None:
        for listener in self.listeners:
            listener(change)

    def _play(self, actions: tuple[Action, ...], *first: Event) -> None:
        before = self.game
        self._table.do(*actions)
        self.game = self._table.public
        self._lookout.follow(self._table.match.game)
        if self.game.seats != before.seats:
            self.people = self._table.people()
        events = () if Undo() in actions else (*first, *self.game.events_since(before))
        self._tell(Change(before, self.game, events))

    def do(self, *actions: Action) -> None:
        """Play one tap's actions: all of them, or none if any raises `Refused`."""
        self._play(actions)

    def see(self, sight: Sight) -> bool:
        """Take in what the camera saw. Says whether there is anything new to show."""
        before = self.watching
        if offer := self._lookout.see(self._table.match.game, sight):
            self._play(offer.actions, CardsRead())
            return True
        now = self.watching
        if now.question and not before.question:
            self._tell(Change(self.game, self.game, (Asked(now.question),)))
        return now != before

    def tap_in(self, card: Card, instead_of: Card | None = None) -> None:
        """A card by finger, treated as if the camera had read it."""
        offer = self._lookout.tap_in(self._table.match.game, card, instead_of)
        if offer and offer.question == "played":
            self._lookout.question = offer
        elif offer:
            self.do(*offer.actions)

    def answer(self, yes: bool) -> None:
        """The question that `watching` has."""
        offer = self._lookout.question
        self._lookout.dismiss()
        if yes and offer:
            self.do(*offer.actions)

    def ask_for(self, subject: object) -> None:
        """Read these cards next, out of turn."""
        self._lookout.ask_for(subject)
