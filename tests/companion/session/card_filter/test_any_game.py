"""The card filter serves a game that it has never met: everyone lays a pair, the dealer last."""

from dataclasses import dataclass, replace
from itertools import count

import pytest

from companion.referee.actions import TABLE_ACTIONS, Action, Reseat, Undo
from companion.referee.cards import Card
from companion.referee.errors import OutOfTurn
from companion.referee.game import CardsWanted, Game, Offer
from companion.referee.house import HouseRules
from companion.referee.match import Match
from companion.referee.seats import Seats
from companion.session.session import Session
from companion.storage.recorded_game import RecordedGame
from tests.helpers import cards
from vision.sight import Mode, Sight, Sighting

ANN, BO, CY = range(3)


@dataclass(frozen=True)
class Lay(Action):
    do = "lay"
    player: int
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Deal(Action):
    do = "deal"


@dataclass(frozen=True, kw_only=True)
class Pairs(Game):
    name, unit, house_rules, under_way = "pairs", "sips", HouseRules, False
    actions = (*TABLE_ACTIONS, Lay, Deal)
    laid: tuple[Lay, ...] = ()

    def summary(self):
        return {lay.player: set(lay.cards) for lay in self.laid}

    def want(self):
        owners = tuple(player for player in self.seats.order if player not in self.summary())
        out = frozenset(card for lay in self.laid for card in lay.cards)
        return CardsWanted(2, owners, ignored=out, owners=owners) if owners else None

    def offer(self, cards, subject=None):
        return Offer((Lay(subject, tuple(cards)),))

    def _play(self, action):
        if isinstance(action, Deal):
            return self._misdeal()
        if action.player == self.dealer and len(self.laid) < 2:
            raise OutOfTurn("the dealer is last")
        return replace(self, laid=(*self.laid, action))

    def _misdeal(self):
        return replace(self, laid=())


class Felt:
    def __init__(self):
        game = Pairs.start(Seats.of(["Ann", "Bo", "Cy"]), CY, HouseRules())
        self.session, self._tenths, self.view = Session(RecordedGame(Match(game))), count(), 1
        self.deal = 0  # the reader takes each card for a new arrival once the table has been bare

    def lie(self, seconds=1, **places):
        """Each keyword is a card written suit first, and its distance along the table."""
        lying = tuple(
            Sighting(name[1:] + name[0], hash((name, self.deal)), 10, (x, 0), 0, centre=(x, 0), length=100)
            for name, x in places.items()
        )
        for _ in range(round(seconds * 10)):
            self.session.see(Sight(next(self._tenths) / 10, lying, lying, mode=Mode.TABLE, view=self.view))

    @property
    def laid(self):
        return self.session.game.summary()

    @property
    def asked(self):
        watching = self.session.watching
        return set(self.session.waiting.find(watching.about).cards) if watching.question == "whose" else None

    def say_whose(self, player):
        self.session.claim(self.session.watching.about, player)


def pair(text):
    return set(cards(text))


ALL = {"S2": 0, "S3": 30, "H2": 300, "H3": 330, "D2": 600, "D3": 630}
RIGHT = {ANN: pair("2S 3S"), BO: pair("2H 3H"), CY: pair("2D 3D")}


@pytest.fixture
def felt():
    """One round has been played, so the seats are known."""
    felt = Felt()
    felt.lie(**ALL)
    for player in (ANN, BO, CY):
        assert felt.asked == RIGHT[player]
        felt.say_whose(player)
    assert felt.laid == RIGHT
    felt.session.do(Deal())
    felt.lie(4)
    felt.deal += 1
    return felt


def test_a_group_that_comes_before_its_turn_waits_for_it(felt):
    felt.lie(D2=620, D3=650)
    assert not felt.laid and not felt.asked
    felt.lie(**ALL)
    assert felt.laid == RIGHT


def test_halves_of_two_groups_are_not_taken_for_one(felt):
    felt.lie(3, S3=30, H2=150)
    assert not felt.laid and not felt.asked
    felt.lie(**ALL | {"H2": 150, "H3": 180})
    assert felt.asked == RIGHT[BO]  # it lies halfway between two seats
    felt.say_whose(BO)
    assert felt.laid == RIGHT


def test_nor_are_they_while_an_arm_hides_the_other_halves(felt):
    felt.lie(0.3, S2=-20, S3=10, H2=90, H3=120)
    felt.lie(2, S3=10, H2=90)
    assert not felt.laid


def test_a_group_between_two_seats_is_asked_about(felt):
    felt.lie(S2=125, S3=155)
    assert felt.asked == RIGHT[ANN] and not felt.laid


def test_groups_that_have_each_strayed_towards_the_next_seat_settle_each_other(felt):
    felt.lie(**{name: x + 125 for name, x in ALL.items()})
    assert felt.laid == RIGHT


def test_two_groups_at_one_seat_are_both_in_doubt(felt):
    felt.lie(5, S2=-90, S3=-60, H2=40, H3=70)
    assert felt.asked and not felt.laid


def test_the_question_stays_the_same_under_a_passing_arm():
    felt = Felt()
    felt.lie(**ALL)
    felt.lie(5, H2=300, H3=330)
    assert felt.asked == RIGHT[ANN]
    felt.session.discard(felt.session.watching.about)
    assert felt.asked == RIGHT[BO]


def test_cards_that_the_reader_only_remembers_from_before_a_pause_are_not_taken(felt):
    felt.lie(0.3, **ALL)
    felt.lie(1)
    assert not felt.laid


def test_a_group_that_is_undone_is_asked_about_once_it_is_laid_again(felt):
    felt.lie(S2=0, S3=30)
    felt.session.do(Undo())
    felt.lie(S2=0, S3=30)
    assert not felt.asked and not felt.laid
    felt.lie(S2=-60, S3=-30)
    assert felt.asked == RIGHT[ANN]
    felt.say_whose(BO)
    assert felt.laid == {BO: RIGHT[ANN]}


@pytest.mark.parametrize("change", ["seats", "knock", "settings"])
def test_the_seats_are_asked_for_again_when_they_or_the_camera_have_moved(felt, change):
    if change == "seats":
        felt.session.do(Reseat(("Bo", "Ann", "Cy")))
    elif change == "knock":
        felt.view += 1
    else:
        felt.session.camera_moved()
    felt.lie(**ALL)
    assert felt.asked and not felt.laid


def test_cards_that_lie_too_close_to_tell_apart_are_not_taken_and_the_screen_says_why(felt):
    felt.lie(5, S2=0, S3=30, H2=60, H3=90)
    assert not felt.laid and felt.session.watching.advice == "Move the hands apart"
