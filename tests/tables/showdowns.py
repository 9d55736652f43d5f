"""Plays generated showdowns under a camera that looks down, and counts what went wrong."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from math import inf

from companion.referee.actions import Flip, Misdeal, Undo
from companion.referee.cards import DECK, Card
from companion.referee.jacks.actions import ChangeRules, Declare
from companion.referee.jacks.game import JacksGame
from companion.referee.jacks.hand import KITTY
from companion.session.card_filter.reasons import SPREAD_OUT
from companion.session.session import Session
from companion.storage.recorded_game import RecordedGame
from vision.arrays import Image
from vision.sight import Mode, Sight
from vision.synthetic.clips import FPS, Studio
from vision.synthetic.tabletop import TableTop
from vision.watcher import Watcher

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
SHOWDOWNS_A_TABLE = 10  # besides the first, at which the seats are learnt
_PATIENCE = 6.0  # seconds that the table waits for a result
_TO_ANSWER = 1.0  # seconds that it takes to see a question and tap
_BETTING = 20.0  # seconds for which the camera is not read


@dataclass(frozen=True)
class Showdown:
    piss: Card
    hands: dict[int, frozenset[Card]]  # by owner
    sights: Iterable[Sight]
    spread_out: Callable[[int], Iterable[Sight]]  # an owner's hand


def seating(seed: int) -> list[int]:
    """Who has each place: two to six, of which one may be the kitty's."""
    places = 2 + seed % 5
    return [*range(places - 1), KITTY] if places > 2 and seed % 3 == 0 else list(range(places))


class Film:
    """One table, with its own deck and cloth, and the reader that watches it."""

    def __init__(self, seed: int, height: int) -> None:
        self._rng, self._owners, self._watcher = random.Random(seed), seating(seed), Watcher(Mode.TABLE)
        self._table = TableTop(
            Studio(seed, (height * 16 // 9, height), patterned=True), seed, len(self._owners)
        )
        self._t = 0.0

    def _seen(self, *images: Iterable[Image]) -> Iterator[Sight]:
        for image in chain(*images, self._table.rest(_PATIENCE)):
            self._t += 1 / FPS
            yield self._watcher.see(image, self._t)

    def deal(self, everyone: bool) -> Showdown:
        rng, table, places = self._rng, self._table, len(self._owners)
        deck = rng.sample(DECK, len(DECK))
        size = places if everyone else rng.choice([places, rng.randint(2, places)])
        hands = {seat: [deck.pop() for _ in range(4)] for seat in rng.sample(range(places), size)}
        piss, names = deck.pop(), {seat: list(map(str, cards)) for seat, cards in hands.items()}

        def spread_out(owner: int) -> Iterator[Sight]:
            seat = self._owners.index(owner)
            return self._seen(table.spread_out(seat, names[seat]))

        self._t += _BETTING
        table.clear()
        sights = self._seen(table.rest(1), table.put(str(piss), 0, 0), table.turn_over(names))
        by_owner = {self._owners[seat]: frozenset(cards) for seat, cards in hands.items()}
        return Showdown(piss, by_owner, sights, spread_out)


def sit_down(seed: int) -> Session:
    players = [NAMES[owner] for owner in seating(seed) if owner != KITTY]
    header = {"game": "jacks", "players": players, "dealer": players[0], "rules": {"cap": 5}}
    return Session(RecordedGame.start(header))


def _jacks(session: Session) -> JacksGame:
    assert isinstance(session.game, JacksGame)
    return session.game


def _bet(session: Session, showdown: Showdown) -> None:
    session.do(ChangeRules(kitty=KITTY in showdown.hands), Flip(showdown.piss))
    hand = _jacks(session).hand
    assert hand
    session.do(*(Declare(NAMES[player], player in showdown.hands) for player in hand.players))
    if checks := _jacks(session).checks_all_round():
        session.do(*checks)


def _answer(session: Session, showdown: Showdown, tally: Counter[str]) -> None:
    owner_of = {cards: owner for owner, cards in showdown.hands.items()}
    while session.watching.question == "whose":
        cards = frozenset(session.watching.gathered)
        if cards not in owner_of:
            mixed = frozenset().union(*owner_of) >= cards
            tally["asked about parts of two hands" if mixed else "asked about a misread hand"] += 1
            return
        tally["taps to say whose"] += 1
        session.name_owner(owner_of[cards])


def _watch(session: Session, showdown: Showdown, sights: Iterable[Sight], tally: Counter[str]) -> None:
    asked_at = inf
    for sight in sights:
        session.see(sight)
        if not session.waiting.due:
            return
        asked_at = min(asked_at, sight.t) if session.watching.question else inf
        if sight.t - asked_at >= _TO_ANSWER:
            _answer(session, showdown, tally)
            asked_at = inf


def _spread_out(session: Session, showdown: Showdown, tally: Counter[str]) -> None:
    """Each hand once, if the screen shows it with a card missing and asks for that."""
    untried = dict(showdown.hands)
    while session.watching.advice == SPREAD_OUT:
        showing = set(session.watching.gathered)
        owner = next((owner for owner, cards in untried.items() if cards > showing), None)
        if owner is None:
            return
        del untried[owner]
        tally["hands spread out"] += 1
        _watch(session, showdown, showdown.spread_out(owner), tally)


def _tap_in_the_rest(session: Session, showdown: Showdown, tally: Counter[str]) -> None:
    """Each card that is missing from a hand on the screen."""
    while session.waiting.due and (showing := set(session.watching.gathered)):
        missing = [cards - showing for cards in showdown.hands.values() if cards > showing]
        if not missing:
            return
        tally["cards tapped in"] += 1
        session.tap_in(min(missing[0]))
        _answer(session, showdown, tally)


def play(session: Session, showdown: Showdown) -> Counter[str]:
    """The table answers each question truly. What will not read, it spreads out, and then taps in."""
    tally: Counter[str] = Counter(showdowns=1, hands=len(showdown.hands))
    _bet(session, showdown)
    _watch(session, showdown, showdown.sights, tally)
    tally["had every card read as it was first laid"] = int(not session.waiting.due)
    tally["needed no tap, nor a card moved"] = int(not session.waiting.due and not tally["taps to say whose"])
    _spread_out(session, showdown, tally)
    tally["needed no tap"] = int(not session.waiting.due and not tally["taps to say whose"])
    _tap_in_the_rest(session, showdown, tally)
    game, dealt = session.foreseen, frozenset().union(*showdown.hands.values())
    assert isinstance(game, JacksGame)
    if session.waiting.outcome:
        session.confirm()
    for owner, cards in (game.hand or game.hands[-1]).shown.items():
        strangers = set(cards) - showdown.hands[owner]
        tally["hands mixed or given to the wrong player"] += not strangers.isdisjoint(dealt)
        tally["hands with a misread card"] += not strangers <= dealt
    tally["left unfinished"] = int(game.hand is not None)
    if session.game.over:  # a player who was in alone has beaten the kitty
        session.do(Undo())
    if _jacks(session).hand:
        session.do(Misdeal())
    return tally


def measure(seed: int, wanted: int, height: int) -> tuple[Counter[str], Counter[str]]:
    """The tallies for each table's first showdown, and for the `wanted` later ones."""
    first: Counter[str] = Counter()
    later: Counter[str] = Counter()
    while later["showdowns"] < wanted:
        session, film = sit_down(seed), Film(seed, height)
        first.update(play(session, film.deal(everyone=True)))
        for _ in range(min(SHOWDOWNS_A_TABLE, wanted - later["showdowns"])):
            later.update(play(session, film.deal(everyone=False)))
        seed += 1
    return first, later
