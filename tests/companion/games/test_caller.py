"""What a voice says. `tests/companion/web/test_voice.py` has the browser that says it."""

import pytest

from companion.referee.actions import Rename
from tests.helpers import NAMES


def hears(table, *taps):
    table.voice.spoken.clear()
    table.tap(*taps)
    table.poll()
    return " | ".join(table.voice.spoken)


@pytest.fixture
def dealer(launch):
    table = launch("frames")
    table.start("dealer", NAMES[:3])
    return table


def test_a_game_of_guesses_can_be_followed_by_ear(dealer):
    assert hears(dealer) == "Ann, your guess."
    assert hears(dealer, "2", "Tap in card", "9C") == "Higher. Ann, guess again."
    assert hears(dealer, "5") == "Nine. Ann drinks 4. Bo, your guess."
    assert hears(dealer, "Undo") == "Ann, guess again."
    dealer.prefer(points=True)
    assert hears(dealer, "9").startswith("Nine. Cy scores 3.")


def test_a_card_that_is_read_early_only_chimes_and_the_same_guesser_is_called_again(launch, studio):
    table = launch("frames")
    table.start("dealer", NAMES[:2])
    hears(table, "2", "Tap in card", "2C")
    table.voice.spoken.clear()
    table.film(studio.show(["9C"], 1.2))
    assert table.game.holding and table.voice.spoken == []
    assert hears(table, "9") == "Nine. Bo drinks 5. First try. Ann, your guess."


def test_a_hand_of_poker_can_be_followed_by_ear(launch):
    table = launch()
    table.start("jacks", NAMES[:3])
    assert hears(table) == "Cy deals."
    assert hears(table, "Tap in card", "7H") == "Sevens are wild. Ann, in or out?"
    assert hears(table, "seat Ann", "seat Cy", "Confirm") == "Ann, check or bet."
    assert hears(table, "Bet 2") == "Cy, 2 to call."
    assert hears(table, "Call") == "Showdown. Whose is the best hand?"
    assert hears(table, "Tap in a hand", "KC", "9S", "4H", "2H") == "Best so far: pair of kings."
    assert hears(table, "Tap in a hand", "AC", "AS", "4D", "4S") == "Best so far: aces full of fours."
    assert hears(table, "pay Cy") == "Cy takes 7 with a full house. Ann deals."
    assert hears(table, "Undo") == "Whose is the best hand?"


def test_a_name_is_never_markup_and_the_setting_silences_the_voice(dealer):
    dealer.poll()
    dealer.run(lambda: dealer.session.do(Rename("Ann", "<speak>Al")))
    assert dealer.voice.spoken[-1].split() == ["speak", "Al,", "your", "guess."]
    dealer.prefer(voice=False)
    assert hears(dealer, "2", "Tap in card", "2C") == "" and dealer.voice.said == ["fanfare"]
