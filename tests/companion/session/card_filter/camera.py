"""A stand-in for the reader, so that each rule of the filter can be tried alone and quickly."""

from dataclasses import replace
from itertools import count

from companion.referee.actions import Flip
from companion.referee.cards import parse_card
from companion.referee.dealer.actions import Guess
from companion.referee.jacks.actions import Declare
from companion.session.session import Session
from companion.storage.recorded_game import RecordedGame
from vision.sight import Mode, Sight, Sighting

NAMES = ("Ann", "Bo", "Cy")
ANN, BO, CY = range(3)
STEP = 1 / 8  # seconds between frames, which add up exactly
FORGOTTEN = {Mode.SHOWN: 2, Mode.TABLE: 10**6}  # seconds out of view before a card arrives anew


def names(cards):
    return " ".join(sorted(map(str, cards)))


def row(text, x, gap=25):
    """A hand on the table, whose middle is at x. A card is 100 long."""
    cards = text.split()
    return {card: x + gap * (place - (len(cards) - 1) / 2) for place, card in enumerate(cards)}


class Camera:
    def __init__(self, session, mode=Mode.SHOWN, phone=None):
        self.session, self.mode, self.phone, self.t = session, mode, phone, 0.0
        self._arrivals, self._last, self._seen_at = count(1), {}, {}

    def _sighting(self, card, figure):
        if isinstance(figure, tuple):
            size, x = figure
        else:
            size, x = (figure, 0) if self.mode is Mode.SHOWN else (20, figure)
        last = self._last.get(card)
        if last is None or self.t - self._seen_at[card] > FORGOTTEN[self.mode]:
            return Sighting(card, next(self._arrivals), size, (x, 0), 0, self.t, "", self.t, (x, 0), 100)
        is_still = (last.size, last.centre) == (size, (x, 0)) and self.t - self._seen_at[card] <= STEP
        return replace(last, size=size, centre=(x, 0), still_since=last.still_since if is_still else self.t)

    def see(self, seconds, cards="", unseen=False, lying=(), **sight):
        """`cards` are names, or for each a size when held up, a place when laid, or a pair of both."""
        figures = dict.fromkeys(cards.split(), 30) if isinstance(cards, str) else cards
        for _ in range(round(seconds / STEP)):
            self.t += STEP
            now = {card: self._sighting(card, figure) for card, figure in figures.items()}
            counted = tuple(one for card, one in now.items() if card not in lying)
            new = tuple(one for one in counted if one.t == self.t)
            self._last |= now
            self._seen_at |= dict.fromkeys(now, self.t)
            there = tuple(now[card] for card in lying)
            if not unseen:
                self.session.see(
                    Sight(self.t, counted, new, lying=there, mode=self.mode, **sight), self.phone
                )

    def show(self, *showings):
        """Each for two seconds, and then nothing for a little longer."""
        for cards in showings:
            self.see(2, cards)
            self.see(2.25)

    def forget(self):
        """As the reader does once the table has been bare for a while."""
        self._last = {}

    @property
    def advice(self):
        return self.session.watching.advice


def sit(game, mode=Mode.SHOWN, journal=None, **rules):
    header = {"game": game, "players": list(NAMES), "dealer": "Cy", "rules": rules}
    session = Session(RecordedGame.start(header, journal))
    return session, Camera(session, mode)


def in_mid_game(mode=Mode.SHOWN):
    """Fuck the Dealer, after the 2C and the 3C. No card needs holding for long."""
    session, camera = sit("dealer", mode)
    session.do(Guess(2), Flip(parse_card("2C")), Guess(3), Flip(parse_card("3C")))
    return session, camera


def secret(session):
    return str(session.recorded.match.game.secret or "")


def piss(session):
    return str(session.game.hand.piss) if session.game.hand else ""


def to_showdown(session, *going):
    if session.game.hand is None:
        session.do(Flip(parse_card("10H")))
    players = session.game.hand.players
    session.do(*(Declare(NAMES[player], player in (going or players)) for player in players))
    session.do(*session.game.checks_all_round())


def hands(session):
    """Those in sight at the showdown, in the order that they came. One that is face down is empty."""
    return [names(hand.cards) for hand in session.waiting.hands]


def owners(session):
    """The hands in sight that have an owner, likely or sure."""
    return {hand.owner: names(hand.cards) for hand in session.waiting.hands if hand.owner is not None}


def others(session):
    """All else that waits: a card by its name, and whatever is face down by its count."""
    return [names(one.cards) or one.count for one in session.waiting.others]


def number_of(session, text):
    (number,) = (hand.number for hand in session.waiting.hands if names(hand.cards) == names(text.split()))
    return number


def on_record(session, hand=-1):
    return {owner: names(cards) for owner, cards in session.game.hands[hand].shown.items()}


def net(session):
    return list(session.game.summary()["net"].values())
