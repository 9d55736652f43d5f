"""A little of what `tools/figures/tables.py` plays at length."""

import pytest

from tests.tables.nights import Night, night
from tests.tables.showdowns import measure
from vision.sight import Mode


def test_once_hands_have_been_claimed_later_ones_are_known_by_where_they_lie():
    first, later = measure(seed=1, wanted=3, height=720)
    assert first["hands with no likely owner"] == first["hands"] == 3
    assert later["hands with the right likely owner"] == later["hands"]
    assert not (first + later)["hands mixed"]


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize(("game", "rounds"), [("dealer", 6), ("jacks", 2)])
@pytest.mark.long
def test_a_generated_night_ends_with_the_right_totals(game, rounds, mode):
    result = night(game, mode, rounds, seed=1)
    assert result.right and result.rounds == rounds and not result.tapped_in


@pytest.mark.parametrize("mode", Mode)
def test_a_tidy_hand_with_three_in_takes_six_taps_and_each_hand_is_shown_once(mode):
    result = Night("jacks", mode, seed=1).play_poker(1, going_in=3)
    assert result.right and (result.taps, result.unread, result.spread_out) == (6, 0, 0)


@pytest.mark.long
@pytest.mark.parametrize("mode", Mode)
def test_kings_cup_plays_to_the_fourth_king_with_no_tap(mode):
    table = Night("kings", mode, seed=103)  # a deck whose kings come early
    result = table.draw_from_the_ring(52)
    assert result.right and table._player.game.cup and (result.taps, result.tapped_in) == (0, 0)
