"""What the table does in every game: which taps it skips or puts off, its pauses, and the tally of misses."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from math import inf
from random import Random
from typing import Generic, NamedTuple, TypeVar

from companion.referee.cards import Card
from tests.drivers.scenes import SceneDriver
from tests.tables.heedless.clerk import Clerk, Errand
from tests.tables.heedless.filming import Reel
from tests.tables.heedless.script import Cue, Move, Said, Script, Shot
from vision.sight import Sight

S = TypeVar("S", bound=Script)
_TAPPED_FOR = (Cue.FIRST_GUESS, Cue.SECOND_GUESS, Cue.NAMING, Cue.DECLARING, Cue.BETTING, Cue.PAYING)
_LATE, _MOST_ROUNDS_LATE = 0.2, 2  # the chance that a tap is put off, and for how long
_PAGE_LEFT_OPEN = 0.15  # the chance, in each round
_MOST_ANSWERS = 150  # at one pause


class Miss(StrEnum):
    LOST = "cards read, and neither counted nor in sight"
    NAMED = "secret cards named early"
    WRONG_PLAYER = "rounds booked to the wrong player"
    PAID = "pots paid by a card or a timer"
    WRONG_BOARD = "wrong boards with no tap"


class Fault(NamedTuple):
    miss: Miss
    round: int  # from 1
    what: str


@dataclass
class Outcome:
    seed: int
    skips: float
    rounds: int = 0
    booked: int = 0  # rounds in which sips or chips were booked, once the table had answered
    faults: set[Fault] = field(default_factory=set)
    crossed: set[int] = field(default_factory=set)  # rounds whose keys took a tap for a later round
    inexact: int = 0  # rounds with no wrong player, in which sips are missing or of another amount
    unread: list[Card] = field(default_factory=list)  # played, and never named by the reader
    misread: set[str] = field(default_factory=set)  # named by the reader, and never shown
    is_stuck: bool = False  # the screen went on asking, whatever the table answered
    trace: list[str] = field(default_factory=list)


class Table(ABC, Generic[S]):
    """Plays a filmed script to the app. The taps go by the scene alone. Only the checks look behind it."""

    game: str

    def __init__(self, script: S, skips: float, seed: int) -> None:
        self.script, self.outcome = script, Outcome(seed, skips)
        self.rng = Random(f"taps {seed}")
        self.driver = SceneDriver(None, "frames", mode=script.mode.value)
        self.driver.start(self.game, script.players)
        self.clerk = Clerk(self.driver, self.rng, self._after_touch)
        self.round = 0  # the one that the table is playing
        self.shown = 0  # how many rounds have had their cards
        self.is_card_on_its_way = False  # the next one is being held up or laid down
        self.read: dict[int, list[Card]] = defaultdict(list)  # by round: the played cards that were read
        self._past = -1  # taps for this round and those before it are late
        self._put_off: dict[Said, list[Said]] = defaultdict(list)  # by the moment that they wait for
        self._in_the_room: set[str] = set()  # every face that the camera may have seen
        self._ahead = self.driver.now  # the app's clock, less the film's

    @abstractmethod
    def on_time(self, said: Said) -> Errand:
        """The keys for what was just said, tapped without reading the screen."""

    @abstractmethod
    def late(self, said: Said) -> Errand:
        """The keys for an older round, if the screen has any that bear its card or its player."""

    @abstractmethod
    def answer(self) -> Errand:
        """The keys that truthfully answer one thing that the screen asks. None if it asks nothing."""

    @abstractmethod
    def counted(self) -> Collection[Card]:
        """The cards that the game has taken, and those that no longer matter to it."""

    @abstractmethod
    def check_totals(self) -> None:
        """Compare what is booked with the table's own count."""

    def check_board(self) -> None:  # noqa: B027
        """Compare the board with the cards, for a table that has not tapped."""

    def check_scene(self, is_by_touch: bool) -> None:  # noqa: B027
        """Called after each sight and each touch."""

    def miss(self, miss: Miss, number: int, what: object) -> None:
        fault = Fault(miss, number + 1, str(what))
        if fault not in self.outcome.faults:
            self.outcome.faults.add(fault)
            self._note(f"MISS in round {fault.round}: {miss}: {what}")

    def note_crossed(self, number: int) -> None:
        self.outcome.crossed.add(number + 1)

    def name(self, player: int) -> str:
        return self.script.players[player]

    def _note(self, what: str) -> None:
        asked = self.clerk.words("text question") or self.clerk.words("text headline")
        screen = asked or self.clerk.words("text title")
        self.outcome.trace.append(f"{self.driver.now:6.1f}  {what:44} [{screen}]")

    def _after_touch(self, what: str) -> None:
        self._note(f"  {what}")
        self.check_scene(is_by_touch=True)

    def _check_cards(self) -> None:
        session = self.driver.session
        is_in_sight = self.clerk.sees("Waiting") or "panel waiting" in self.driver.nodes
        waiting = [
            card
            for shown in session._state.queue.waiting
            for card in shown.cards
            if session.waiting.find(shown.number) and (is_in_sight or session.waiting.hands)
        ]
        kept = {*self.counted(), *waiting}
        for number, cards in self.read.items():
            for card in set(cards) - kept:
                self.miss(Miss.LOST, number, card)

    def _tapping(self, said: Said) -> Errand:
        yield from self.clerk.closing_pages()
        yield from self.late(said) if said.round <= self._past else self.on_time(said)

    def _opening_a_page(self) -> Errand:
        yield self.rng.choice(["Menu", "History"])

    def _tap_for(self, said: Said) -> None:
        """Once a tap is put off, the rest of its round's wait with it."""
        if self.rng.random() < self.outcome.skips:
            return
        waits_for = [until for until, taps in self._put_off.items() if taps and taps[0].round == said.round]
        if not waits_for and self.rng.random() < _LATE:
            later = said.round + self.rng.randint(1, _MOST_ROUNDS_LATE)
            waits_for = [Said(self.rng.choice([Cue.BEGUN, Cue.SHOWN, Cue.COUNT]), later)]
        if waits_for:
            self._put_off[waits_for[0]].append(said)
        else:
            self.clerk.send(self._tapping(said))

    def _answer_all(self) -> None:
        start = self.driver.now
        self.clerk.work_until(inf)
        self._put_off.clear()
        for _ in range(_MOST_ANSWERS):
            self.clerk.answer(self.clerk.closing_pages())
            touches = len(self.outcome.trace)
            self.clerk.answer(self.answer())
            if len(self.outcome.trace) == touches or self.is_all_answered():
                break
        else:
            self.outcome.is_stuck = True
        self.clerk.answer(self.clerk.closing_pages())
        self._ahead += self.driver.now - start

    def is_all_answered(self) -> bool:
        """Whether the last answer found nothing to say, though it took taps to look."""
        return False

    def _pause(self, is_the_end: bool) -> None:
        never_taps = self.outcome.skips == 1
        if never_taps:
            self.check_board()
        if is_the_end or not never_taps:
            self._answer_all()
            self._check_cards()

    def hear(self, said: Said) -> None:
        self.round = max(self.round, said.round)
        if said.cue in (*_TAPPED_FOR, Cue.BEGUN, Cue.PAUSE):
            self._note(f"round {said.round + 1}: {said.cue.name.lower()}")
        for put_off in self._put_off.pop(said, ()):
            self.clerk.send(self._tapping(put_off))
        if said.cue in _TAPPED_FOR:
            self._tap_for(said)
        elif said.cue is Cue.SHOWN:
            self.shown += 1
        elif said.cue is Cue.PAST:
            self._past = said.round
        elif said.cue is Cue.PAUSE:
            self._pause(is_the_end=False)
        elif said.cue is Cue.COUNT:
            self._check_cards()
            if self.outcome.skips < 1 and self.rng.random() < _PAGE_LEFT_OPEN:
                self.clerk.send(self._opening_a_page())

    def _watch(self, shot: Shot, sights: Sequence[Sight]) -> None:
        self.is_card_on_its_way = shot.is_played
        for sight in sights:
            self.clerk.work_until(sight.t + self._ahead)
            self.driver.now = sight.t + self._ahead
            self.driver.see(sight)
            self.check_scene(is_by_touch=False)
        if shot.move is not Move.REST:
            stray = "" if shot.is_played else "a stray "
            self._note(
                f"{stray}{shot.move.name.lower()} {' '.join(map(str, shot.cards))} {shot.seconds:.1f} s"
            )

    def _note_reading(self, shot: Shot, sights: Sequence[Sight], after: Sequence[Sight]) -> None:
        """A card that is laid down may be read only in the shot `after`."""
        self._in_the_room.update(map(str, sum((cards for _, cards in shot.hands), shot.cards)))
        self.outcome.misread |= {new.card for sight in sights for new in sight.new} - self._in_the_room
        named = {seen.card for sight in (*sights, *after) for seen in sight.cards}
        for card in shot.cards if shot.is_played else ():
            (self.read[self.round] if str(card) in named else self.outcome.unread).append(card)

    def play(self, reel: Reel) -> Outcome:
        takes: Iterator[tuple[list[Sight], list[Sight]]] = zip(reel, [*reel[1:], []], strict=True)
        for step in self.script.steps:
            if isinstance(step, Said):
                self.hear(step)
                continue
            sights, after = next(takes)
            self._watch(step, sights)
            self._note_reading(step, sights, after)
        self._past = self.round
        self._pause(is_the_end=True)
        self.check_totals()
        self.outcome.rounds = self.shown
        self.outcome.booked = sum(map(bool, self.driver.game.ledger.scores))
        self.driver.close()
        return self.outcome
