from itertools import permutations

import pytest

from companion.referee.actions import End, Flip
from companion.referee.cards import parse_card
from companion.referee.jacks.actions import FixHand
from companion.referee.record import replay
from tests.companion.referee.test_jacks import ann_beats_bo, money
from tests.helpers import RECORDS, new, play


def fault(name):
    return (RECORDS / f"faults/{name}.jsonl").read_text()


def test_a_late_fix_a_misdeal_and_another_fix_leave_the_pot_of_a_three_way_tie():
    game = replay(fault("pot-negative"))
    assert money(game) == (3, [-1, -1, -1]) and not game.over
    assert money(game.play(End())) == (0, [0, 0, 0])


def test_a_late_fix_a_misdeal_and_another_fix_that_ends_the_game_leave_no_pot():
    game = replay(fault("pot-left-over"))
    assert money(game) == (0, [-1, -1, 2]) and game.over


@pytest.mark.parametrize("order", list(permutations(("Bo", "Cy", "Di"))))
def test_late_fixes_in_any_order_leave_no_odd_chip_behind(order):
    game = ann_beats_bo(new("jacks", 5, cap=2)).play(Flip(parse_card("3C")))
    flipped = play(game, *(FixHand(1, player=name, in_=name != "Bo", winners=("Ann",)) for name in order))
    # Two losers pay 2 each where one did, and the two players left of the dealer get those 2 chips back.
    assert money(flipped) == (2, [5, 0, -3, -3, -1])
    back = play(flipped, *(FixHand(1, player=name, in_=name == "Bo", winners=("Ann",)) for name in order))
    assert money(back) == money(game)
