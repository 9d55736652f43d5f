"""Plays generated showdowns under a camera that looks down, and counts what went wrong."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from companion.referee.actions import Flip, Misdeal, Undo
from companion.referee.cards import DECK, Card
from companion.referee.jacks.actions import ChangeRules, Declare
from companion.referee.jacks.game import JacksGame
from companion.referee.jacks.hand import HAND, KITTY
from companion.referee.jacks.poker import strength
from companion.referee.jacks.showdown import paying
from companion.session.card_filter.reasons import SPREAD_OUT
from companion.session.public import InSight
from companion.session.session import Session
from companion.storage.recorded_game import RecordedGame
from vision.arrays import Image
from vision.sight import Mode, Sight
from vision.synthetic.clips import FPS, Studio
from vision.synthetic.tabletop import TableTop
from vision.watcher import Watcher

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
SHOWDOWNS_A_TABLE = 10  # besides the first, at which every hand is claimed
_PATIENCE = 6.0  # seconds that the table waits for a result
_BETTING = 20.0  # seconds between showdowns, which are not filmed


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


def _whole_hands(session: Session) -> dict[frozenset[Card], InSight]:
    return {frozenset(hand.cards): hand for hand in session.waiting.hands if len(hand.cards) == HAND}


def _unread(session: Session, showdown: Showdown) -> list[int]:
    """The owners whose hands are not in sight, whole and right."""
    return [owner for owner, cards in showdown.hands.items() if cards not in _whole_hands(session)]


def _watch(session: Session, showdown: Showdown, sights: Iterable[Sight]) -> None:
    for sight in sights:
        session.see(sight)
        if not _unread(session, showdown):
            return


def _spread_out(session: Session, showdown: Showdown, tally: Counter[str]) -> None:
    """Spread out each hand that has not read, once, while the screen asks for that."""
    for owner in _unread(session, showdown):
        if session.watching.advice == SPREAD_OUT:
            tally["hands spread out"] += 1
            _watch(session, showdown, showdown.spread_out(owner))


def _count_hands(session: Session, showdown: Showdown, tally: Counter[str]) -> None:
    owner_of = {cards: owner for owner, cards in showdown.hands.items()}
    dealt = frozenset().union(*owner_of)
    tally["hands that did not read"] = len(_unread(session, showdown))
    for cards, hand in _whole_hands(session).items():
        if cards not in owner_of:
            tally["hands mixed" if cards <= dealt else "hands with a misread card"] += 1
        elif hand.owner is None:
            tally["hands with no likely owner"] += 1
        else:
            is_right = hand.owner == owner_of[cards]
            tally[f"hands with the {'right' if is_right else 'wrong'} likely owner"] += 1


def _claim_all(session: Session, showdown: Showdown) -> None:
    for owner, cards in showdown.hands.items():
        if hand := _whole_hands(session).get(cards):
            session.claim(hand.number, owner)


def _pay(session: Session, showdown: Showdown) -> None:
    """Pay whoever has the best hand, which also tells the app where that hand's owner sits."""
    strengths = {owner: strength(tuple(cards), showdown.piss) for owner, cards in showdown.hands.items()}
    best = [owner for owner in strengths if strengths[owner] == max(strengths.values())]
    winners = [KITTY] if KITTY in best else best
    read = {
        owner: tuple(showdown.hands[owner]) for owner in winners if owner not in _unread(session, showdown)
    }
    session.settle(paying(_jacks(session), read, winners), read)
    if session.game.over:  # a player who was in alone has beaten the kitty
        session.do(Undo())
        session.do(Misdeal())


def _throw_in_a_false_hand(session: Session, tally: Counter[str]) -> None:
    """A card of the showdown may have been queued as the next piss card."""
    while _jacks(session).hand:
        tally["cards taken for the next piss card"] += 1
        session.do(Misdeal())


def play(session: Session, showdown: Showdown, claims_hands: bool = False) -> Counter[str]:
    """Play one showdown. A hand that will not read is spread out, and the best hand is paid."""
    tally: Counter[str] = Counter(showdowns=1, hands=len(showdown.hands))
    _bet(session, showdown)
    _watch(session, showdown, showdown.sights)
    tally["had every card read as it was first laid"] = int(not _unread(session, showdown))
    _spread_out(session, showdown, tally)
    _count_hands(session, showdown, tally)
    if claims_hands:
        _claim_all(session, showdown)
    _pay(session, showdown)
    _throw_in_a_false_hand(session, tally)
    return tally


def measure(seed: int, wanted: int, height: int) -> tuple[Counter[str], Counter[str]]:
    """The tallies for each table's first showdown, and for the `wanted` later ones."""
    first: Counter[str] = Counter()
    later: Counter[str] = Counter()
    while later["showdowns"] < wanted:
        session, film = sit_down(seed), Film(seed, height)
        first.update(play(session, film.deal(everyone=True), claims_hands=True))
        for _ in range(min(SHOWDOWNS_A_TABLE, wanted - later["showdowns"])):
            later.update(play(session, film.deal(everyone=False)))
        seed += 1
    return first, later
