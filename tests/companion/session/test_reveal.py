"""Hands wait until the table confirms them, and an open question never scores."""

from contextlib import closing

import pytest

from companion.referee.actions import Misdeal, Redo, Undo
from companion.referee.cards import parse_card
from companion.referee.dealer.actions import AdjustSips, Guess
from companion.referee.errors import AlreadyPlayed, Refused
from companion.referee.jacks.actions import Concede
from companion.referee.jacks.hand import KITTY
from companion.session.card_filter import reasons
from companion.session.public import InHiddenHand
from companion.session.session import Session
from companion.storage.journal import Journal
from companion.storage.recorded_game import RecordedGame
from tests.companion.session.card_filter.camera import (
    ANN,
    BO,
    CY,
    Camera,
    hands,
    in_mid_game,
    names,
    piss,
    secret,
    sit,
    to_showdown,
)
from vision.sight import Mode

ACES, KING, QUEENS = "4D 8S AC AS", "2H 4H 9S KC", "3H QC QD QS"


def net(session):
    return list(session.game.summary()["net"].values())


@pytest.fixture
def showdown():
    session, camera = sit("jacks")
    to_showdown(session, ANN, BO)
    return session, camera


def test_hands_are_face_down_until_all_are_in_and_nothing_moves_until_they_are_confirmed(showdown):
    session, camera = showdown
    camera.show(KING)
    assert session.waiting.hands == {ANN: ()} and session.waiting.outcome is None
    with pytest.raises(Refused, match="not every hand"):
        session.confirm()
    camera.show(ACES)
    assert all(session.waiting.hands.values()) and net(session) == [-1, -1, -1]
    session.swap_hands(ANN, BO)
    session.confirm()
    assert net(session) == [2, -4, -1]


def test_undo_takes_back_the_payment_and_then_each_thing_in_the_order_that_it_happened():
    session, camera = sit("jacks")
    to_showdown(session)
    camera.show(ACES, KING)
    session.do(Concede("Cy"))
    assert all(session.waiting.hands.values())
    session.confirm()
    for waiting, due in (({ANN, BO}, ()), ({ANN, BO}, (CY,)), ({ANN}, (BO, CY)), (set(), (ANN, BO, CY))):
        session.do(Undo())
        assert (set(session.waiting.hands), session.waiting.due) == (waiting, due)
    session.do(Undo())
    assert session.game.hand.phase == "bet"


def test_redo_pays_again(showdown):
    session, camera = showdown
    camera.show(ACES, KING)
    session.confirm()
    session.do(Undo())
    session.do(Redo())
    assert net(session) == [2, -4, -1]


@pytest.mark.parametrize("ending", ["misdeal", "paid"])
def test_the_next_showdown_begins_with_no_hands(showdown, ending):
    session, camera = showdown
    camera.show(ACES, KING)
    session.do(Misdeal()) if ending == "misdeal" else session.confirm()
    to_showdown(session, ANN, BO)
    assert not session.waiting.hands


def test_the_kitty_may_be_shown_first_and_is_still_recorded_last():
    session, camera = sit("jacks", kitty=True)
    to_showdown(session, ANN, BO)
    session.ask_for(KITTY)
    camera.show(ACES, KING, QUEENS)
    session.swap_hands(KITTY, BO)
    session.confirm()
    assert session.game.hands[0].winners == [KITTY] and names(session.game.hands[0].kitty) == QUEENS


def test_a_card_can_be_changed_but_not_to_one_that_is_on_the_table(showdown):
    session, camera = showdown
    camera.show(ACES, KING)
    with pytest.raises(AlreadyPlayed):
        session.change_card(BO, parse_card("KC"), parse_card("AC"))
    session.change_card(BO, parse_card("KC"), parse_card("KD"))
    assert hands(session)[BO] == "2H 4H 9S KD"


def test_only_a_card_of_a_face_down_hand_can_be_claimed(showdown):
    session, camera = showdown
    camera.show(ACES)
    with pytest.raises(InHiddenHand):
        session.tap_in(parse_card("AC"))
    with pytest.raises(Refused, match="no face-down hand"):
        session.claim(parse_card("KC"))
    camera.show(KING)
    session.throw_out(BO)
    with pytest.raises(Refused, match="no face-down hand"):
        session.claim(parse_card("AC"))
    assert hands(session) == {ANN: ACES}


def test_a_restart_loses_no_hand_and_none_is_in_the_record_until_it_is_paid(tmp_path, run):
    with closing(Journal(tmp_path)) as journal:
        session, camera = sit("jacks", journal=journal)
        to_showdown(session, ANN, BO)
        camera.show(ACES)
    assert "AC" not in run("export", "--data", tmp_path)[1]
    with closing(Journal(tmp_path)) as journal:
        session = Session(RecordedGame.resume(journal.games()[0], journal))
        assert session.waiting.hands == {ANN: ()}
        Camera(session).show(KING)
        session.confirm()
    assert net(session) == [2, -4, -1] and '"show"' in run("export", "--data", tmp_path)[1]


@pytest.mark.parametrize(
    "stored", [7, {"round": "0", "hands": [[0, ["ZZ"], "told", 0, True]]}, {"hands": []}]
)
def test_stored_hands_that_make_no_sense_are_only_asked_for_again(journal, stored):
    session, _ = sit("jacks", journal=journal)
    to_showdown(session, ANN, BO)
    session.recorded.keep_aside(stored)
    assert Session(session.recorded).waiting.due == (ANN, BO)


@pytest.fixture
def phones(showdown):
    session, camera = showdown
    session.use_phones(frozenset({ANN, CY}))
    return session, camera, Camera(session, phone=ANN), Camera(session, phone=CY)


def test_a_phone_is_read_only_for_its_own_players_hand_which_is_then_certain(phones):
    session, table, ann, cy = phones
    assert session.phones_asked == {ANN}
    cy.show(QUEENS)
    ann.show("4D 8S")
    assert session.watching_for(ANN).gathered == 2 and not session.watching.gathered
    table.show(KING)
    ann.show("AC AS")
    assert hands(session) == {ANN: ACES, BO: KING} and session.waiting.certain == {ANN}
    with pytest.raises(Refused, match="own phone"):
        session.swap_hands(ANN, BO)


@pytest.mark.parametrize(("seconds", "counted"), [(0.125, 0), (0.5, 0), (0.625, 2), (2, 2)])
def test_a_phone_counts_only_the_cards_that_may_be_lowered(phones, seconds, counted):
    session, _, ann, _ = phones
    ann.see(seconds, "4D 8S")
    assert session.watching_for(ANN).gathered == counted
    ann.see(2, "AC AS")
    assert hands(session) == ({ANN: ACES} if counted else {})


def test_a_phone_keeps_its_count_while_it_sees_too_many_cards(phones):
    session, _, ann, _ = phones
    ann.show("4D 8S")
    ann.see(1, f"{KING} 3C")
    watching = session.watching_for(ANN)
    assert (watching.advice, watching.gathered) == (reasons.ONE_HAND, 2)


def test_a_phone_takes_its_hand_back_from_whoever_the_tables_camera_gave_it_to(phones):
    session, table, ann, _ = phones
    table.show(ACES)
    assert hands(session) == {BO: ACES}
    ann.show(ACES)
    assert hands(session) == {ANN: ACES} and session.waiting.due == (BO,) and not session.phones_asked


def test_the_next_dealers_phone_pays_out_a_reveal_with_the_piss_card(phones):
    session, table, ann, _ = phones
    ann.show(ACES)
    table.show(KING)
    assert session.phones_asked == {ANN}
    ann.see(7)
    ann.show("3C")
    assert piss(session) == "3C" and net(session) == [2, -4, -1]


@pytest.mark.parametrize(("choice", "drinks"), [("9C", [3, 0, 10]), ("QH", [0, 0, 13])])
def test_two_cards_for_one_turn_are_both_named_at_its_end_and_only_the_table_can_choose(choice, drinks):
    session, camera = in_mid_game()
    camera.show("9C")
    session.do(Guess(7))
    camera.show("QH")
    session.do(AdjustSips("Bo", 1), AdjustSips("Bo", -1))
    session.do(Guess(12))
    assert session.watching.question == "which" and names(session.watching.named) == "9C QH"
    camera.see(2, "4D")
    assert len(session.game.turns) == 2 and camera.advice == reasons.ANSWER_FIRST
    session.tap_in(parse_card(choice))
    assert list(session.game.summary()["drinks"].values()) == drinks


def test_neither_asks_for_the_card_again():
    session, camera = in_mid_game()
    session.do(Guess(7))
    camera.show("9C", "QH")
    session.do(Guess(12))
    session.answer(False)
    camera.show("10D")
    assert str(session.game.turns[-1].card) == "10D"


@pytest.mark.parametrize(("yes", "card"), [(True, "QH"), (False, "9C")])
def test_a_question_that_was_answered_is_not_asked_again(yes, card):
    session, camera = in_mid_game()
    session.do(Guess(7))
    camera.show("9C", "QH")
    session.answer(yes)
    session.do(Guess(12))
    assert str(session.game.turns[-1].card) == card


@pytest.mark.parametrize(
    ("mode", "guessed", "quick", "glimpsed", "kept"),
    [
        (Mode.SHOWN, False, False, False, False),
        (Mode.SHOWN, False, False, True, True),
        (Mode.SHOWN, True, False, False, True),
        (Mode.SHOWN, False, True, False, True),
        (Mode.TABLE, False, False, False, True),
    ],
)
def test_a_secret_with_no_sign_of_it_for_a_minute_before_the_guess_is_dropped(
    mode, guessed, quick, glimpsed, kept
):
    session, camera = in_mid_game(mode)
    session.cards_are_open = lambda: quick
    camera.show("9C")
    session.do(*([Guess(7)] if guessed else []))
    camera.see(40)
    camera.see(0.25, "9C" if glimpsed else "")
    camera.see(40)
    assert bool(secret(session)) == kept
