"""No card that is shown on purpose is lost: it counts, or it waits in sight."""

import random

import pytest

from companion.games import CATALOGUE, register
from companion.referee.actions import Redo, Undo
from companion.referee.cards import DECK
from companion.referee.dealer.actions import Guess, LeaveOpen, Quick
from companion.referee.registry import GAMES
from companion.session.session import Session
from companion.storage.recorded_game import RecordedGame
from tests import red_or_black
from tests.companion.session.card_filter.camera import Camera, in_mid_game, secret, sit
from vision.sight import Mode
from vision.synthetic.clips import HELD


def reopened(journal):
    return Session(RecordedGame.resume(journal.games()[0], journal))


def waiting(session):
    return [str(shown.cards[0]) for shown in session._state.queue.waiting]


@pytest.mark.parametrize("keys", [("Menu",), ("History",), ("Menu", "Settings"), ("seat Bo", "Rename")])
def test_cards_count_under_any_page_and_one_that_waits_is_in_sight_there(launch, studio, keys):
    table = launch("frames")
    table.start("dealer", ["Ann", "Bo", "Cy"])
    table.tap(*keys)
    page = table.device.page
    table.film([*studio.show(["9C"]), *studio.show(["4H"], 0.8)])
    assert table.device.page is page and str(table.game.secret) == "9C" and "A card waits" in table.text


def test_a_waiting_card_outlasts_a_restart(journal):
    _, camera = sit("dealer", journal=journal)
    camera.show("9C", "4H")
    session = reopened(journal)
    assert session.watching.question == "different" and not session.waiting.others[0].cards
    session.do(Quick("first"))
    assert secret(session) == "4H" and not waiting(reopened(journal))


def test_a_card_still_waits_if_the_move_that_took_it_was_never_stored(journal, monkeypatch):
    session, camera = sit("dealer", journal=journal)
    camera.show("9C", "4H")
    monkeypatch.setattr(journal, "add", lambda *step: None)  # the battery dies here
    session.do(Quick("first"))
    assert waiting(reopened(journal)) == ["4H"]


@pytest.mark.parametrize("aside", [{"shown": [{"cards": ["ZZ"]}]}, {"shown": [3]}, "words", {"shown": [{}]}])
def test_a_damaged_queue_does_not_keep_the_game_from_opening(journal, aside):
    session, camera = sit("dealer", journal=journal)
    camera.show("9C")
    session.recorded.keep_aside(aside)
    assert secret(reopened(journal)) == "9C"


def test_undo_puts_a_card_back_in_the_queue_and_then_takes_it_away():
    session, camera = in_mid_game()
    camera.show("9C", "4H")
    session.do(Quick("first"))
    session.do(Undo())
    assert (secret(session), waiting(session)) == ("9C", ["4H"])
    session.do(Redo())
    assert (secret(session), waiting(session)) == ("4H", [])
    session.do(Undo())
    session.do(Undo())
    assert (secret(session), waiting(session)) == ("9C", [])


def test_undo_does_not_queue_a_card_that_counted_as_it_came():
    session, camera = in_mid_game()
    camera.show("9C", "4H", "KD")
    session.do(Undo())
    assert (secret(session), waiting(session)) == ("9C", ["4H"])


def test_a_played_card_holds_up_no_other_and_waits_aside_once_the_table_plays_on():
    session, camera = in_mid_game()
    camera.show("2C")
    assert session.watching.question == "played"
    camera.show("9C")
    assert (secret(session), waiting(session), session.watching.question) == ("9C", ["2C"], None)
    session.do(Guess(9))
    session.allow(session.waiting.others[0].number)
    assert (secret(session), waiting(session)) == ("2C", [])


def test_counting_a_played_card_never_drops_the_secret_unasked():
    session, camera = in_mid_game()
    camera.show("9C", "2C")
    session.allow(session.watching.about)
    assert (secret(session), session.watching.question) == ("9C", "different")


@pytest.mark.parametrize("mode", list(Mode))
@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_tapped_between_them_every_card_is_laid_or_held_in_order(journal, mode, seed):
    rng, shown = random.Random(seed), []
    session, camera = sit("dealer", mode, journal)
    for card in map(str, rng.sample(DECK, 25)):
        camera.see(0.25)
        camera.see(1.5, card)
        shown.append(card)
        for _ in range(rng.choice([0, 0, 1, 2])):
            tap = rng.choice([(Guess(7),), (Quick("second"),), (LeaveOpen(), Guess(9))])
            session.do(*tap) if session.can(*tap) else None
        if rng.random() < 0.2:
            session = reopened(journal)
            camera = Camera(session, mode)
        laid = [str(turn.card) for turn in session.game.turns]
        assert [*laid, *secret(session).split(), *waiting(session)] == shown
        assert len(laid) >= len(shown) - (2 if mode is Mode.SHOWN else 0)


@pytest.fixture
def colours(launch):
    register(red_or_black.KIND)
    table = launch("frames")
    table.start("colours", ["Ann", "Bo"], "Ann")
    yield table
    del GAMES["colours"], CATALOGUE.kinds["colours"]


@pytest.mark.parametrize(("answer", "out"), [("Use it", 1), ("Discard it", 0)])
def test_a_game_that_is_added_later_is_asked_about_a_card_that_came_while_it_wanted_none(
    colours, studio, answer, out
):
    colours.film(studio.show(["9S"], HELD))
    assert "A card waits" in colours.text and "9♠" not in str(colours.scene)
    colours.tap("Red")
    assert "Use the card that was shown?" in colours.text and not colours.game.out
    colours.tap(answer)
    assert len(colours.game.out) == out and "Waiting" not in colours.keys


def test_a_fresh_card_passes_a_doubted_one_which_can_still_be_reached(colours, studio):
    colours.film(studio.show(["9S"], HELD))
    colours.tap("Red")
    colours.film(studio.show(["2H"], HELD))
    colours.tap("Black")
    assert list(map(str, colours.game.out)) == ["2H"] and "Use the card" not in colours.text
    colours.tap("Waiting", "count 1")
    assert list(map(str, colours.game.out)) == ["2H", "9S"]
