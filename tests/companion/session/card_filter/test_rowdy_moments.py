"""What people who do not take turns do in front of the camera. All of it goes through the real reader."""

import pytest

from tests.companion.session.card_filter.test_what_counts import HD, drinks, lie, sit
from vision.synthetic.clips import Studio, at

FAR = 0.56 / 3  # a third of the usual height


def show(table, studio, *showings):
    for cards in showings:
        table.film([*studio.show(cards.split(), 2), *[studio.frame()] * 30])


@pytest.fixture
def dealer(launch, studio):
    table = sit(launch, "dealer")
    show(table, studio, "9C")
    return table


def test_a_card_that_a_correction_puts_on_a_pile_is_not_also_the_secret(dealer, studio):
    dealer.tap("7", "10")
    show(dealer, studio, "10C")
    dealer.tap("last card", "10C")
    assert "Card read" not in dealer.text
    dealer.tap("5", "8")
    assert "Show the card" in dealer.text and len(dealer.game.turns) == 1


@pytest.mark.parametrize(("seconds", "tall"), [(0.5, FAR), (2, FAR), (0.5, 0.56)])
def test_a_bottom_card_that_is_flashed_does_not_count(dealer, studio, seconds, tall):
    dealer.tap("9")
    dealer.film([*studio.show(["KD"], seconds, tall), *studio.empty(0.5)])
    dealer.tap("7", "8")
    assert "Show the card" in dealer.text and drinks(dealer) == [0, 0, 5]


def test_a_secret_that_was_read_two_minutes_before_the_guess_is_asked_for_again(dealer, studio):
    empty = studio.frame()
    dealer.film([empty] * 15 * 60)
    assert "Show the card again" in dealer.text
    dealer.tap("7")
    assert "HIGHER" not in dealer.text


def test_a_different_card_that_nobody_answered_for_is_asked_about_at_the_end_of_the_turn(dealer, studio):
    dealer.tap("7")
    show(dealer, studio, "QH")
    dealer.tap("Q")
    assert all(words in dealer.text for words in ("Which was it?", "9♣", "Q♥")) and drinks(dealer) == [
        0,
        0,
        0,
    ]
    dealer.tap("maybe QH")
    assert "Cy sips 3" in dealer.text


@pytest.mark.parametrize("mode", ["shown", "table"])
def test_a_question_about_the_last_card_shows_that_card(launch, studio, mode):
    table, lying = sit(launch, "dealer", mode), []
    table.prefer(quick=True)
    table.film(studio.empty(0.2))
    for card, x in (("2C", -0.5), ("9C", 0), ("4H", 0.5)):
        lying.append((card, at(x, tall=0.4)))
        show(table, studio, card) if mode == "shown" else table.film(lie(studio, lying, 2))
        table.tap(*(["First try"] if card == "2C" else []))
    assert "What happened on the last card?" in table.text and "FIRST TRY" not in table.text
    assert table.nodes["card last card"].side == "9♣"


def test_piles_that_are_hidden_and_uncovered_raise_no_question(launch):
    table, studio, piles = sit(launch, "dealer"), Studio(size=HD), []
    for number, card in enumerate(("9C", "4H", "KD", "6S", "2D")):
        table.film(studio.show([card], 1.5))
        table.tap(card[:-1])
        piles.append((card, at(0.3 * number - 0.6, 0.3, FAR)))
        table.film([*lie(studio, piles, 1), *lie(studio, [], 4), *lie(studio, piles, 1.5)])
        assert table.session.watching.question is None and len(table.game.turns) == number + 1
