"""Cards that are held up, rule by rule."""

import pytest

from companion.referee.actions import Flip, Misdeal, Undo
from companion.referee.cards import parse_card
from companion.referee.dealer.actions import Discard, Guess
from companion.referee.dealer.game import BURNING
from companion.referee.jacks.actions import Declare
from companion.session.card_filter import reasons
from tests.companion.session.card_filter.camera import (
    STEP,
    in_mid_game,
    names,
    piss,
    secret,
    sit,
)
from vision.sight import Advice

ACES, KING = "4D 8S AC AS", "2H 4H 9S KC"


@pytest.mark.parametrize(("turns", "guessed", "frames"), [(0, True, 11), (2, True, 4), (2, False, 5)])
def test_a_card_counts_once_it_has_kept_its_place_for_long_enough(turns, guessed, frames):
    session, camera = in_mid_game() if turns else sit("dealer")
    session.do(*([Guess(7)] if guessed else []))
    camera.see((frames - 1) * STEP, "9C")
    assert not secret(session) and 0.5 < session.watching.progress < 1
    assert camera.advice == (None if turns else reasons.HOLD)
    camera.see(STEP, "9C")
    assert secret(session) == "9C"


def test_the_ring_starts_at_one_step():
    session, camera = sit("dealer")
    camera.see(STEP, "9C")
    assert session.watching.progress == 1 / 8 and session.watching.seen


@pytest.mark.parametrize(("king", "taken"), [(24, ""), (28, "KH"), (15, "9C")])
def test_of_two_cards_only_one_that_is_clearly_nearer_counts(king, taken):
    session, camera = in_mid_game()
    camera.see(1, {"9C": 20, "KH": king})
    assert secret(session) == taken
    assert (camera.advice == reasons.ONE_CARD) == (not taken)


@pytest.mark.parametrize(
    ("together", "then", "taken"),
    [
        (0.375, [(1, {"KH": 20})], "KH"),
        (1, [(1, {"KH": 20}), (1, {"KH": 22})], ""),
        (1, [(1, {"KH": 30})], "KH"),
        (1, [(1.25, ""), (1, {"KH": 20})], "KH"),
    ],
    ids=["passing each other", "left, and moved", "brought nearer", "lowered and raised"],
)
def test_a_card_that_was_held_up_beside_another_must_be_shown_afresh(together, then, taken):
    session, camera = in_mid_game()
    camera.see(together, {"9C": 20, "KH": 20})
    for seconds, cards in then:
        camera.see(seconds, cards)
    assert secret(session) == taken


def test_the_further_card_does_not_follow_the_nearer_one_in():
    session, camera = in_mid_game()
    camera.see(1, {"9C": 30, "KH": 20})
    camera.see(1, {"KH": 20})
    assert secret(session) == "9C" and camera.advice == reasons.IGNORED


def test_a_played_card_is_no_rival_but_the_secret_is():
    session, camera = in_mid_game()
    camera.see(1, {"2C": 40, "9C": 30})
    assert secret(session) == "9C"
    camera.see(1, {"KH": 30, "9C": 30})
    assert secret(session) == "9C" and camera.advice == reasons.ONE_CARD


@pytest.mark.parametrize(("size", "taken"), [(25, ""), (20, "9C")])
def test_a_card_waits_for_one_as_near_that_is_still_being_read(size, taken):
    session, camera = in_mid_game()
    camera.see(1, "9C", settling=(size,))
    assert secret(session) == taken


@pytest.mark.parametrize(("size", "taken"), [(17, ""), (19, "KD")])
def test_a_card_must_be_about_as_near_as_the_furthest_of_the_last_few(size, taken):
    session, camera = in_mid_game()
    for card, earlier in (("8H", 10), ("8S", 40), ("8D", 30), ("8C", 40)):
        camera.see(1, {card: earlier})
        session.do(Guess(8))
    camera.see(2, {"KD": size})
    assert secret(session) == taken and (camera.advice == Advice.CLOSER) == (not taken)


@pytest.mark.parametrize(("size", "question", "advice"), [(10, None, None), (30, "played", reasons.READ)])
def test_a_played_card_is_asked_about_only_if_it_is_held_near(size, question, advice):
    session, camera = in_mid_game()
    camera.see(1, "9C")
    session.do(Guess(9))
    camera.see(1, {"2C": size})
    assert (session.watching.question, camera.advice) == (question, advice)


def test_a_card_that_has_counted_is_said_to_be_read_and_an_empty_view_says_nothing():
    _, camera = in_mid_game()
    camera.see(1, "9C")
    assert camera.advice == reasons.READ
    camera.see(STEP)
    assert camera.advice is None


@pytest.mark.parametrize(
    ("again", "counts"), [([], False), ([(1, "")], True), ([(STEP, {"9C": 31})], True)], ids=str
)
@pytest.mark.parametrize("action", [Discard(), Undo()], ids=str)
def test_a_card_that_was_taken_back_counts_only_when_it_is_shown_again(action, again, counts):
    session, camera = in_mid_game()
    camera.see(1, "9C")
    session.do(action)
    for seconds, cards in (*again, (1, "9C")):
        camera.see(seconds, cards)
    assert bool(secret(session)) == counts and (camera.advice == reasons.SHOW_AGAIN) != counts


@pytest.mark.parametrize(("action", "counts"), [(Discard(), False), (Undo(), True)], ids=str)
def test_playing_on_frees_a_card_that_was_undone_but_not_a_wrong_one(action, counts):
    session, camera = in_mid_game()
    camera.see(1, "9C")
    session.do(action)
    session.do(Guess(7))
    camera.see(1, "9C")
    assert bool(secret(session)) == counts


def test_an_undo_leaves_cards_that_are_still_out_as_they_were():
    session, camera = in_mid_game()
    for card in ("9C", "4H"):
        camera.see(1, f"9C {card}" if card == "9C" else {"9C": 20, "4H": 30})
        session.do(Guess(parse_card(card).rank))
    session.do(Guess(7))
    session.do(Undo())
    session.do(Guess(8))
    camera.see(1, {"9C": 30})
    assert session.watching.question is None


def test_an_ignored_card_counts_again_once_it_has_been_put_down():
    session, camera = in_mid_game()
    camera.see(1, "2C")
    session.discard(session.watching.about)
    camera.see(1, "2C")
    assert session.watching.question is None
    camera.see(2.25)
    camera.see(1, "2C")
    assert session.watching.question == "played"


@pytest.mark.parametrize(("cards", "taken"), [("9C 4H", "9C"), ("9C 4H KD", "")])
def test_after_a_shuffle_no_card_of_a_handful_counts(cards, taken):
    session, camera = sit("dealer")
    camera.see(0.5, cards)
    camera.see(2, "9C")
    assert secret(session) == taken


def test_in_mid_game_a_card_from_a_handful_does_count():
    session, camera = in_mid_game()
    camera.see(0.5, "9C 4H KD")
    camera.see(1, "9C")
    assert secret(session) == "9C"


@pytest.mark.parametrize(("card", "advice"), [("9C", reasons.SHOW_AGAIN), ("2C", reasons.IGNORED)])
def test_a_card_that_came_while_another_page_had_the_camera_does_not_count(card, advice):
    session, camera = in_mid_game()
    camera.see(1, card, unseen=True)
    camera.see(1, card)
    assert (secret(session), session.watching.question, camera.advice) == ("", None, advice)


@pytest.mark.parametrize("held", [2, STEP], ids=["the secret", "a card that was about to be"])
def test_a_card_in_view_is_not_burnt_until_it_is_shown_again(held):
    session, camera = in_mid_game()
    camera.see(held, "9C")
    session.ask_for(BURNING)
    camera.see(2, "9C")
    assert not session.game.burnt
    camera.see(2, {"9C": 31})
    assert names(session.game.burnt) == "9C"


def test_a_secret_that_has_just_been_lowered_can_be_burnt_by_showing_it():
    session, camera = in_mid_game()
    camera.see(1, "9C")
    camera.see(STEP)
    session.ask_for(BURNING)
    camera.see(2, "9C")
    assert names(session.game.burnt) == "9C"


def test_the_last_piss_card_is_not_the_next_just_for_being_moved():
    session, camera = sit("jacks")
    camera.see(2, "9C")
    session.do(*(Declare(name, False) for name in ("Ann", "Bo", "Cy")))
    camera.see(2, {"9C": 31})
    assert not piss(session)


def test_a_piss_card_that_was_thrown_in_may_be_shown_again():
    session, camera = sit("jacks")
    camera.see(2, "9C")
    session.do(Misdeal())
    camera.see(2, {"9C": 31})
    assert piss(session) == "9C"


@pytest.mark.parametrize(
    ("sight", "cards", "advice", "seen"),
    [
        ({"settling": (9,), "advice": Advice.CLOSER}, "", Advice.CLOSER, True),
        ({"likeliest": ("9C",), "advice": Advice.CLOSER}, "3C", Advice.CLOSER, True),
        ({"settling": (9,), "advice": Advice.CLOSER}, "9C 4H", reasons.ONE_CARD, True),
        ({"advice": Advice.CLOSER}, "", None, False),
        ({"advice": Advice.LIGHT}, "", Advice.LIGHT, False),
        ({"advice": Advice.LIGHT}, "3C", reasons.READ, False),
    ],
)
def test_the_readers_advice_is_passed_on_when_it_is_about_a_card_that_could_count(sight, cards, advice, seen):
    session, camera = in_mid_game()
    camera.see(STEP, cards, **sight)
    assert (camera.advice, session.watching.seen) == (advice, seen)


def test_guesses_at_an_unclear_card_are_offered_only_if_it_is_no_secret_and_could_be_played():
    session, camera = in_mid_game()
    for offered in ("", "", "9C"):
        camera.see(STEP, likeliest=("9C", "2C"))
        assert names(session.watching.likeliest) == offered
        session.do(*([] if offered else [Guess(7)]))
    poker, camera = sit("jacks")
    poker.do(Flip(parse_card("2H")))
    camera.see(STEP, likeliest=("9C",))
    assert not poker.watching.likeliest


@pytest.mark.parametrize(("seconds", "draws"), [(0.5, 1), (0.625, 2)])
def test_in_kings_cup_no_tap_calls_for_a_card_so_a_flash_is_no_draw(seconds, draws):
    session, camera = sit("kings")
    camera.show("2C")
    camera.see(seconds, "9H")
    assert len(session.game.draws) == draws
