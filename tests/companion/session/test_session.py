import pytest

from companion.referee.actions import End, Flip, Redo, Undo
from companion.referee.cards import parse_card
from companion.referee.dealer.actions import Guess
from companion.referee.dealer.events import DealPassed, Hinted, RankClosed, TurnEnded
from companion.referee.errors import Refused
from companion.referee.events import GameEnded
from companion.referee.jacks.actions import Check, Declare, PickWinner
from companion.referee.jacks.events import HandEnded, ShowdownBegan, WildsSet
from companion.session.public import Asked, CardsRead
from companion.session.session import Session
from companion.storage.recorded_game import RecordedGame
from tests.helpers import header, sight_of


def start(game):
    session, changes = Session(RecordedGame.start(header(game))), []
    session.listeners.append(changes.append)
    return session, changes


def kinds(change):
    return [type(event) for event in change.events]


def test_a_card_that_is_seen_is_played_and_gives_the_hint():
    session, changes = start("dealer")
    session.do(Guess(7))
    assert session.see(sight_of("QH"))
    assert changes[-1].events == (CardsRead(), Hinted("higher")) and session.game.holding


def test_nothing_that_comes_out_depends_on_the_secret_card():
    def all_that_comes_out(secret, another):
        session, changes = start("dealer")
        session.see(sight_of(secret))
        session.do(Guess(7))
        session.see(sight_of(another))
        return changes, session.game, session.watching, session.waiting

    changes, game, *others = all_that_comes_out("9C", "4D")
    assert (changes, game, *others) == all_that_comes_out("KH", "2S")
    assert changes[-1].events == (CardsRead(), Asked("different")) and game.secret is None


def test_a_close_out_and_a_new_dealer_are_events():
    session, changes = start("dealer")
    for card in ("7S", "7H"):
        session.do(Guess(7), Flip(parse_card(card)))
    for card in ("7D", "7C"):
        session.do(Guess(2), Guess(3), Flip(parse_card(card)))
    assert [kinds(change) for change in changes[:3]] == [[TurnEnded]] * 3
    assert changes[3].events[1:] == (RankClosed(7), DealPassed(0))


def test_a_hand_of_poker_as_events():
    session, changes = start("jacks")
    session.tap_in(parse_card("10H"))
    session.do(Declare("Ann", True), Declare("Bo", True), Declare("Cy", False))
    session.do(Check("Ann"), Check("Bo"))
    session.do(PickWinner(("Bo",)))
    session.do(End())
    assert list(map(kinds, changes)) == [[WildsSet], [], [ShowdownBegan], [HandEnded], [GameEnded]]


def test_an_undo_is_a_change_but_no_event():
    session, changes = start("dealer")
    assert not session.can(Undo())
    session.do(Guess(7), Flip(parse_card("9S")))
    session.do(Guess(9))
    session.do(Undo())
    assert changes[-1].events == () and session.game.hint == "higher" and session.can(Redo())


def test_a_refused_tap_changes_nothing():
    session, changes = start("dealer")
    game = session.game
    with pytest.raises(Refused):
        session.do(Guess(7), Guess(8), Guess(9))
    assert session.game == game and not changes
