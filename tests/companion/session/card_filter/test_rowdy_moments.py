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


def test_a_secret_is_kept_however_long_the_table_takes_to_guess(dealer, studio):
    dealer.film([studio.frame()] * 15 * 65)
    dealer.tap("7")
    assert "HIGHER" in dealer.text


def test_piles_that_are_hidden_and_uncovered_raise_no_question(launch):
    table, studio, piles = sit(launch, "dealer"), Studio(size=HD), []
    for number, card in enumerate(("9C", "4H", "KD", "6S", "2D")):
        table.film(studio.show([card], 1.5))
        table.tap(card[:-1])
        piles.append((card, at(0.3 * number - 0.6, 0.3, FAR)))
        table.film([*lie(studio, piles, 1), *lie(studio, [], 4), *lie(studio, piles, 1.5)])
        assert table.session.watching.question is None and len(table.game.turns) == number + 1
