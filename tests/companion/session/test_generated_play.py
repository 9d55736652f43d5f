"""A little of what `tools/figures/tables.py` plays at length."""

import pytest

from tests.tables.nights import Night, night
from tests.tables.rowdy import rowdy
from tests.tables.showdowns import measure
from vision.sight import Mode


def test_generated_showdowns_take_a_tap_a_hand_and_then_none():
    first, later = measure(seed=1, wanted=3, height=720)
    assert first["taps to say whose"] == first["hands"] == 3 and later["needed no tap"] == 3
    assert not (first + later)["hands mixed or given to the wrong player"]


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize(("game", "rounds"), [("dealer", 6), ("jacks", 2)])
def test_a_generated_night_ends_with_the_right_totals(game, rounds, mode):
    result = night(game, mode, rounds, seed=1)
    assert result.right and result.rounds == rounds and not result.tapped_in


@pytest.mark.parametrize(
    ("game", "mode", "rounds"),
    [
        ("dealer", Mode.SHOWN, 8),
        pytest.param("jacks", Mode.SHOWN, 2, marks=pytest.mark.long),
        ("jacks", Mode.TABLE, 2),
    ],
)
def test_a_rowdy_table_moves_no_chip_or_sip_to_the_wrong_player(game, mode, rounds):
    [result] = rowdy(game, mode, rounds, seed=1)
    assert result.right and result.rounds == rounds


@pytest.mark.parametrize("mode", [Mode.SHOWN, pytest.param(Mode.TABLE, marks=pytest.mark.long)])
def test_kings_cup_plays_to_the_fourth_king_with_no_tap(mode):
    table = Night("kings", mode, seed=103)  # a deck whose kings come early
    result = table.draw_from_the_ring(52)
    assert result.right and table._player.game.cup and (result.taps, result.tapped_in) == (0, 0)
