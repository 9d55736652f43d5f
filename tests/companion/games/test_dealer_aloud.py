"""Fuck the Dealer at a table that does not wait for the screen. Cards go through the real reader."""

import csv
import io

import pytest

from companion.games import CATALOGUE
from companion.pages.first.seat import SeatPage
from tests.helpers import cards, who_drinks
from tests.tour.devices import FreeClaim
from vision.synthetic.clips import HELD, Studio, at

PLAYERS = ["Ann", "Bo", "Cy"]


@pytest.fixture
def table(launch):
    driver = launch("frames")
    driver.start("dealer", PLAYERS)
    return driver


@pytest.fixture
def show(table, studio):
    def show(text, driver=table):
        for card in text.split():
            is_first = not (driver.game.turns or driver.game.holding)
            driver.film([*studio.show([card], HELD if is_first else 0.8), *studio.empty(0.2)])

    return show


def laid(driver):
    return " ".join(str(turn.card) for turn in driver.game.turns)


def all_it_gives(driver):
    faces = [node.side for node in driver.scene.nodes if node.name.startswith("card ")]
    return " ".join([driver.text, *faces, *driver.voice.spoken])


def test_with_no_tap_the_board_follows_the_cards_and_the_turns_stay_open(table, show):
    show("5H JD")
    assert "Was that a turn?" in table.text and "5♥" not in all_it_gives(table)
    show("9C 2S KH 6D")
    assert laid(table) == "5H JD 9C 2S KH" and "47 cards left" in table.text and "5 open" in table.text
    assert "6♦" not in all_it_gives(table) and not who_drinks(table.game)
    table.tap("Turn it over")
    assert laid(table).endswith("6D") and "46 cards left" in table.text


def test_with_one_turn_played_aloud_the_shot_still_comes(table, show):
    table.tap("Menu", "Cards left", *["−10"] * 4, "−5", "−1", "Done")
    show("5H JD")
    table.tap("J", "9")
    show("9C")
    assert "Cy does a shot!" in table.text and "leave out 1 open turn" in table.text


def test_the_last_card_is_turned_over_by_one_key_and_the_table_is_asked_who_deals(table, show):
    table.tap("Menu", "Cards left", *["−10"] * 4, "−5", "Done")
    show("5H JD 9C 2S")
    table.tap("Turn it over")
    assert "The dealer does a shot!" in table.text and table.voice.said[-1] == "dealer does a shot"
    table.tap("Who dealt?", "player Ann")
    assert "Ann does a shot!" in table.text


def test_a_guess_after_the_next_card_is_for_that_card_and_the_older_turn_has_its_own_keys(table, show):
    table.tap("8")
    show("4H AD")
    table.tap("3")
    assert "HIGHER" in table.text and "A♦" not in all_it_gives(table) and not who_drinks(table.game)
    table.tap("open turn 1")
    assert "Cy dealt" in table.text and "Ann guessed" in table.text
    table.tap("3")
    assert who_drinks(table.game) == {"Ann": 1} and "Bo, guess again" in table.text


@pytest.mark.parametrize(
    ("guesses", "keys", "turns", "sips", "secret"),
    [
        ((), ("First try",), "4H", {"Cy": 5}, "AD"),
        ((), ("Missed", "9"), "4H", {"Ann": 5}, "AD"),
        (("8",), ("Second try",), "4H", {"Cy": 3}, "AD"),
        (("8",), ("Missed", "3"), "4H", {"Ann": 1}, "AD"),
        (("8",), ("Not a turn",), "", {}, "AD"),
        (("8",), ("The new card was a mistake",), "", {}, "4H"),
    ],
)
def test_each_answer_to_was_that_a_turn(table, show, guesses, keys, turns, sips, secret):
    table.tap(*guesses)
    show("4H AD")
    table.tap(*keys)
    assert (laid(table), who_drinks(table.game), str(table.game.secret)) == (turns, sips, secret)
    assert "Was that" not in table.text and "Waiting" not in table.keys


def test_showing_a_waiting_card_or_the_secret_again_is_no_new_card(table, show, studio):
    show("4H AD")
    for card in ("AD", "4H"):
        table.film([studio.frame()] * 35)
        show(card)
    assert "Was that a turn?" in table.text and not table.game.turns


def test_a_stray_during_a_tapped_turn_names_no_card_even_after_turns_were_played_aloud(table, show):
    show("5H JD 9C")
    table.tap("4")
    show("KS")
    assert "Was that a turn?" in table.text and laid(table) == "5H JD"


def test_a_last_guess_that_is_being_picked_goes_to_its_own_turn_though_more_cards_come(table, show):
    show("4H AD")
    table.tap("Missed")
    show("9C")
    table.tap("6")
    assert who_drinks(table.game) == {"Ann": 2} and table.game.untold == [2]


def test_after_open_turns_the_roles_are_shown_as_presumed_and_a_face_puts_them_right(table, show):
    show("5H JD 9C")
    assert table.nodes["panel dealer"].words.text == "D?" and "panel presumed" in table.nodes
    table.tap("seat Ann", "Is dealing")
    assert table.nodes["panel dealer"].words.text == "D" and "Cy, tap your guess" in table.text
    table.tap("9")
    assert who_drinks(table.game) == {"Ann": 5}


@pytest.mark.parametrize(
    ("keys", "dealer"), [(("Yes",), "Cy"), (("Someone else", "Dealer", "player Ann", "Yes"), "Ann")]
)
def test_sips_for_a_presumed_dealer_wait_until_the_table_says_who_it_was(table, show, keys, dealer):
    show("5H JD 9C")
    table.tap("First try")
    assert "The dealer sips 5" in table.text and "Was that Cy?" in table.text and not who_drinks(table.game)
    table.tap(*keys)
    assert who_drinks(table.game) == {dealer: 5}


def test_open_turns_are_plain_in_history_the_totals_the_record_and_the_csv(table, show, run, tmp_path):
    show("5H JD 9C")
    table.tap("9", "History")
    assert table.text.count("Open turn") == 2
    table.tap("Back", "Yes", "Menu", "Tonight")
    assert "2 open turns are left out" in table.text.lower()
    table.close()
    assert run("export", "--data", tmp_path / "data")[1].count('"do": "open"') == 2
    rows = csv.DictReader(io.StringIO(run("export", "--csv", "--data", tmp_path / "data")[1]))
    assert [row["action"] for row in rows].count("open") == 2


def test_a_second_guess_that_is_tapped_twice_is_not_the_next_players_first(table, show):
    table.tap("7")
    show("9C")
    table.tap("J")
    table.touch(*table.keys["J"].center, after=0.7)
    table.tap("7")
    show("QD")
    assert "HIGHER" in table.text and "than 7" in table.text and len(table.game.turns) == 1


def test_undo_keeps_up_with_a_run_of_taps(table):
    table.tap("7", "Tap in card", "7H")
    for _ in range(2):
        table.touch(*table.keys["Undo"].center, after=0.2)
    assert not table.game.under_way and not table.game.turns


@pytest.mark.parametrize(
    ("before", "after", "sips"),
    [((), (), 5), (("It was a second guess",), (), 3), ((), ("It was a second guess",), 3)],
)
def test_a_second_rank_before_the_card_changes_the_guess_unless_a_key_says_not(
    table, show, before, after, sips
):
    table.tap("5", "6", *before)
    show("6D")
    table.tap(*after)
    assert who_drinks(table.game) == {"Cy": sips}


def test_a_table_that_taps_its_cards_in_needs_no_extra_key_because_a_camera_is_on(table):
    table.tap("5", "6", "Tap in card", "6D")
    assert who_drinks(table.game) == {"Cy": 3}


def test_a_first_guess_that_was_taken_for_a_shouted_second_guess_is_put_right_by_one_key(table, show):
    table.tap("6")
    show("JS")
    table.tap("J")
    show("2D")
    assert who_drinks(table.game) == {"Cy": 3} and "J was Bo's guess" in table.text
    table.tap("It was the next guess")
    assert (
        not who_drinks(table.game)
        and table.game.untold == [1]
        and "LOWER" in table.text
        and "than J" in table.text
    )


@pytest.mark.parametrize("camera", [{"camera": "none"}, {"camera": "frames", "mode": "table"}], ids=str)
def test_where_the_dealer_gives_the_hints_a_second_rank_is_the_second_guess(launch, camera):
    table = launch(**camera)
    table.start("dealer", PLAYERS)
    table.tap("5", "6")
    assert table.game.guesses == (5, 6)


def test_the_rival_that_is_left_does_not_win_by_staying(table, show, studio):
    table.tap("2", "Tap in card", "2C", "8")
    seven, king = ("7S", at(-0.4)), ("KC", at(0.4))
    table.film(studio.hold([seven, king], 1.2, slide=0))
    assert "One card at a time" in table.text
    table.film(studio.hold([king], 1.5, slide=0))
    assert not table.game.holding and "show it again" in table.text
    table.film([studio.frame()] * 20)
    show("7S")
    assert "LOWER" in table.text


def test_a_card_that_is_flipped_on_the_table_is_on_the_board_at_once_and_one_tap_tells_its_turn(launch):
    table, studio = launch("frames", mode="table"), Studio(size=(1280, 720))
    table.start("dealer", PLAYERS)
    lying = [("9C", at(-0.3, tall=0.3)), ("4H", at(0.3, tall=0.3))]
    table.film([studio.frame(), *[studio.frame(lying[:1])] * 24, *[studio.frame(lying)] * 10])
    assert laid(table) == "9C 4H" and "Was that a turn?" not in table.text
    table.tap("Second try")
    assert who_drinks(table.game) == {"Cy": 3} and table.game.untold == [1]


@pytest.fixture
def by_taps(launch):
    table = launch()
    table.start("dealer", PLAYERS)
    return table


def test_a_corrected_card_asks_about_no_hint_that_the_app_never_gave(by_taps):
    by_taps.tap("8", "Q", "Tap in card", "2D", "last card", "KD")
    assert who_drinks(by_taps.game) == {"Ann": 1} and "hint was wrong" not in by_taps.text


@pytest.mark.parametrize("right", ["JD", "4C"], ids=["a misread", "two cards swapped"])
def test_a_correction_that_waits_for_another_turns_is_made_with_it(by_taps, right):
    by_taps.tap("2", "3", "Tap in card", "JC", "2", "3", "Tap in card", "4C")
    by_taps.tap("last card", "JC", "Fix turn 1 first", right)
    assert laid(by_taps) == f"{right} JC"
    by_taps.tap("Undo")
    assert [turn.card for turn in by_taps.game.turns] == list(cards("JC 4C"))


@pytest.mark.parametrize("dealer", ["Cy", "Ann"])
def test_a_correction_that_would_have_kept_the_deal_asks_who_deals_after_a_newcomer_too(by_taps, dealer):
    by_taps.tap("2", "3", "Tap in card", "JC", "2", "3", "Tap in card", "4C", "Newcomer")
    by_taps.type("Name", "Di")
    by_taps.tap("player Cy", "last card", "3C")
    assert "Who deals now?" in by_taps.text
    by_taps.tap(f"player {dealer}")
    assert by_taps.game.summary()["dealer"] == dealer and laid(by_taps) == "JC 3C"


def seat_of(table, name):
    """Put a player's own phone on this screen."""
    table.run(lambda: table.device.open(SeatPage(table.device, CATALOGUE, FreeClaim(table, name))))


@pytest.mark.parametrize(("name", "sips", "open_turns"), [("Ann", {"Ann": 1}, []), ("Bo", {}, [1])])
def test_while_a_card_waits_each_guessers_phone_guesses_for_their_own_turn(
    table, show, name, sips, open_turns
):
    table.tap("8")
    show("4H AD")
    seat_of(table, name)
    table.tap("3")
    assert (who_drinks(table.game), table.game.untold, str(table.game.secret)) == (sips, open_turns, "AD")


def test_after_open_turns_the_real_dealer_can_say_so_on_their_phone(table, show):
    show("5H JD 9C")
    seat_of(table, "Ann")
    table.tap("I am dealing")
    assert table.game.want().shown_by == 0 and "You deal" in table.text
