from itertools import permutations

import pytest

from companion.referee.actions import End, Flip
from companion.referee.cards import parse_card
from companion.referee.jacks.actions import Bet, Call, Check, Concede, FixHand, Fold, PickWinner
from companion.referee.jacks.errors import NobodyStanding
from companion.referee.record import replay
from tests.companion.referee.test_jacks import ann_beats_bo, declared, money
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


def test_a_corrected_bet_is_called_by_someone_who_then_conceded():
    assert money(replay(fault("bet-after-concede"))) == (2, [9, -11])


@pytest.mark.parametrize("kitty", [False, True])
@pytest.mark.parametrize("named", ["Ann", "Bo"])
@pytest.mark.parametrize(("entered", "really"), [(3, 8), (8, 3), (0, 8), (8, 0)])
def test_a_bet_corrected_after_concessions_is_as_if_played_right(kitty, named, entered, really):
    def played(bet):
        betting = (Bet("Ann", bet), Call("Bo")) if bet else (Check("Ann"), Check("Bo"))
        conceding = (Concede("Bo"), Concede("Ann")) if kitty else (Concede("Bo"),)
        return play(declared(new("jacks", kitty=kitty), "Ann", "Bo"), *betting, *conceding)

    assert money(played(entered).play(FixHand(1, player=named, bet=really))) == money(played(really))


def test_someone_who_folded_to_a_bet_does_not_call_the_corrected_one():
    game = play(declared(new("jacks"), "Ann", "Bo"), Check("Ann"), Fold("Bo"))
    assert money(game.play(FixHand(1, player="Ann", bet=8))) == (3, [2, -4, -1])


def test_a_player_who_turns_out_to_have_been_in_alone_loses_no_bet_to_the_kitty():
    kitty_holds, start = PickWinner(kitty=True), new("jacks", kitty=True)
    game = play(declared(start, "Ann", "Bo"), Bet("Ann", 5), Call("Bo"), kitty_holds)
    assert money(game.play(FixHand(1, player="Bo", in_=False))) == (6, [-4, -1, -1])
    assert money(declared(start, "Ann").play(kitty_holds)) == (6, [-4, -1, -1])


def test_taking_away_the_winner_by_folds_needs_to_know_who_won():
    with pytest.raises(NobodyStanding, match='line 7: .* give the "winners" too'):
        replay(fault("was-out"))
    alone = replay(fault("was-out").replace('"Cy","in":false', '"Cy","in":false,"winners":["Bo"]'))
    assert money(alone) == (0, [-1, 2, -1]) and alone.over
    another = replay(fault("was-out").replace('"Cy","in":false', '"Cy","in":false,"winners":["Ann"]'))
    assert money(another) == (3, [2, -4, -1]) and not another.over


def test_the_wrong_one_of_two_players_folded():
    game = play(declared(new("jacks"), "Ann", "Bo"), Bet("Ann", 2), Bet("Bo", 5), Fold("Ann"))
    assert money(game.play(FixHand(1, player="Bo", folded=True, winners=("Ann",)))) == (3, [7, -9, -1])


def test_the_referee_lists_the_moves_of_a_bettor_who_has_nothing_to_call():
    game = play(declared(new("jacks"), "Ann", "Bo", "Cy"), Bet("Ann", 2), Call("Bo"))
    game = play(game, FixHand(1, player="Ann", folded=True), FixHand(1, player="Ann", folded=False))
    assert game.moves() == [Call("Cy"), Bet("Cy", 3), Fold("Cy")] and game.checks_all_round() == []
    game = game.play(Call("Cy"))
    assert game.moves() == [Check("Ann"), Bet("Ann", 3), Fold("Ann")]
    assert game.checks_all_round() == [Check("Ann")]
    assert "no bet to call" in str(game.refusal(Call("Ann")))
