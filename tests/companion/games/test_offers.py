"""Screens offer what the referee accepts, and ask for whatever a correction leaves open."""

import pytest

TWELVE = [f"P{number}" for number in range(12)]


@pytest.fixture
def table(launch):
    driver = launch(data=None)
    driver.start("jacks", ["Ann", "Bo", "Cy"])
    return driver


def money(driver):
    return driver.game.pot, list(driver.game.summary()["net"].values())


@pytest.mark.parametrize(
    ("answer", "latest", "late"),
    [
        ("player Bo", (0, [-1, 2, -1]), (3, [-2, 1, -2])),
        ("player Ann", (3, [2, -4, -1]), (3, [2, -4, -1])),
        ("Nobody was in", (3, [-1, -1, -1]), (3, [-1, -1, -1])),
    ],
)
def test_if_the_winner_by_folds_was_out_the_rest_is_asked_for_and_is_one_correction(
    table, answer, latest, late
):
    table.tap("Tap in card", "QC", "seat Bo", "seat Cy", "Confirm", "Fold")
    before = table.game
    table.tap("History", "hand 1", "part Cy", "Was out", answer)
    assert money(table) == latest
    table.tap("Undo")
    assert table.game == before
    table.tap("Tap in card", "2C", "History", "hand 1", "part Cy", "Was out", answer)
    assert money(table) == late and not table.game.over


def test_a_bettor_who_did_not_fold_after_all_can_check(table):
    table.tap("Tap in card", "QC", "seat Ann", "seat Bo", "seat Cy", "Confirm", "Bet 2", "Call")
    table.tap(
        "History", "hand 1", "part Ann", "Folded", "History", "hand 1", "part Ann", "Did not fold", "Call"
    )
    assert "Call" not in table.keys and "All check" in table.keys
    table.tap("Check")
    assert table.game.hand.phase == "show" and money(table) == (9, [-3, -3, -3])


def test_corrections_that_a_hand_under_way_cannot_take_are_greyed(table):
    table.tap("Tap in card", "QC", "History", "hand 1", "part Ann")
    assert set(table.keys) == {"Back"}
    table.tap("Back", "Back", "Back", "seat Ann", "seat Bo", "Confirm", "History", "hand 1", "part Ann")
    assert set(table.keys) == {"Back", "Was out", "Folded"}


def test_a_card_that_is_elsewhere_in_the_hand_cannot_be_picked(table):
    table.tap("Tap in card", "QC", "seat Ann", "seat Bo", "Confirm", "All check", "Tap in a hand", "AC", "KC")
    assert not {"QC", "AC", "KC"} & set(table.keys)
    table.tap("2D", "3D", "pay Ann", "piss card")
    assert not {"AC", "KC", "2D", "3D"} & set(table.keys) and "4D" in table.keys


def test_an_amount_that_would_be_refused_says_why_in_place_of_done(table):
    table.tap("Menu", "Move chips", "The pot", "player Bo", "+10")
    assert "Done" not in table.keys and "The pot cannot spare that much" in table.text
    table.tap("−10", "Done")
    assert money(table) == (2, [-1, 0, -1])


def test_a_full_table_offers_no_kitty_and_no_seat(launch):
    driver = launch(data=None)
    driver.start("jacks", TWELVE)
    assert "Kitty" not in driver.keys
    driver.tap("Menu", "Players")
    assert "Someone joins" not in driver.keys


def test_the_last_two_players_cannot_leave_and_the_dealer_cannot_guess(launch):
    driver = launch(data=None)
    driver.start("dealer", ["Ann", "Bo"])
    driver.tap("Menu", "Players", "player Bo")
    assert not {"Leave", "Sit out", "Make guesser"} & set(driver.keys) and "Swap seats" in driver.keys
    assert "Two players must stay" in driver.text
