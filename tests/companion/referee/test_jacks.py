import pytest

from companion.referee.actions import End, Flip, Join, Leave, Misdeal, SitOut
from companion.referee.cards import parse_card
from companion.referee.errors import Refused
from companion.referee.jacks.actions import (
    Bet,
    Call,
    ChangeRules,
    Check,
    Concede,
    Declare,
    Draw,
    FixHand,
    Fold,
    Pay,
    PickWinner,
    Show,
    ShowKitty,
)
from companion.referee.jacks.errors import NeedsWinner
from tests.helpers import cards, new, play

TRIPS, PAIR, SAME_PAIR = cards("AS AH 4D 7C"), cards("KS 9H 4C 7D"), cards("KH 9S 4S 7H")


def declared(game, *going):
    game = game.play(Flip(parse_card("2C")))
    return play(game, *(Declare(name, name in going) for name in map(game.called, game.hand.players)))


def checked(game, *going):
    game = declared(game, *going)
    return play(game, *(Check(game.called(part.player)) for part in game.hand.standing))


def ann_beats_bo(game):
    return play(checked(game, "Ann", "Bo"), Show("Ann", TRIPS), Show("Bo", PAIR))


def money(game):
    return game.pot, list(game.summary()["net"].values())


def test_a_loser_matches_the_pot_as_it_was_before_the_bets():
    game = play(
        declared(new("jacks"), "Ann", "Bo"), Bet("Ann", 5), Call("Bo"), Show("Bo", PAIR), Show("Ann", TRIPS)
    )
    assert money(game) == (3, [7, -9, -1])


def test_the_cap_limits_what_a_loser_pays():
    assert money(ann_beats_bo(new("jacks", cap=2))) == (2, [2, -3, -1])


def test_a_tie_splits_the_pot_with_the_odd_chip_to_the_dealers_left_and_all_ante_again():
    game = play(checked(new("jacks"), "Ann", "Bo"), Show("Ann", PAIR), Show("Bo", SAME_PAIR))
    assert money(game) == (3, [0, -1, -2])


def test_winning_by_folds_or_concession_does_not_end_the_game():
    folded = play(declared(new("jacks"), "Ann", "Bo"), Bet("Ann", 1), Fold("Bo"))
    conceded = checked(new("jacks"), "Ann", "Bo").play(Concede("Bo"))
    assert money(folded) == money(conceded) == (3, [2, -4, -1]) and not folded.over


def test_a_lone_player_must_beat_the_kitty_and_a_tie_is_not_enough():
    game = declared(new("jacks", kitty=True), "Ann")
    held = play(game, Show("Ann", PAIR), ShowKitty(SAME_PAIR))
    assert money(held) == money(game.play(PickWinner(kitty=True))) == (6, [-4, -1, -1]) and not held.over
    assert play(game, Show("Ann", TRIPS), ShowKitty(PAIR)).over


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ([Check("Bo")], "Ann's turn"),
        ([Call("Ann")], "no bet to call"),
        ([Bet("Ann", 2), Check("Bo")], "bet of 2 to call"),
        ([Bet("Ann", 2), Bet("Bo", 2)], "more than 2"),
        ([Draw("Ann", 3)], "0 to 2"),
        ([Draw("Cy", 1)], "not in this hand"),
        ([Draw("Ann", 1), Draw("Ann", 1)], "only once"),
        ([Check("Ann"), Draw("Bo", 1)], "between declaring and betting"),
        ([Show("Ann", PAIR)], "betting is on"),
        ([ChangeRules(True)], "until this hand is over"),
        ([Check("Ann"), Check("Bo"), Show("Ann", cards("2C 3C 4C 5C"))], "2C cannot be in two places"),
        ([Check("Ann"), Check("Bo"), Show("Ann", PAIR), Show("Bo", PAIR)], "two places"),
        ([Check("Ann"), Check("Bo"), Show("Ann", PAIR[:3])], "four cards"),
        ([Check("Ann"), Check("Bo"), ShowKitty(PAIR)], "no kitty"),
        ([Check("Ann"), Check("Bo"), PickWinner(("Cy",))], "not in this hand"),
        ([Pay(3, None, "Ann")], "cannot spare"),
    ],
)
def test_an_illegal_action_is_refused_with_its_reason(actions, reason):
    game = play(declared(new("jacks", draw_limit=2), "Ann", "Bo"), *actions[:-1])
    with pytest.raises(Refused, match=reason):
        game.play(actions[-1])


def test_a_misdeal_gives_the_bets_back_and_ending_splits_the_pot():
    game = declared(ann_beats_bo(new("jacks", cap=2)), "Ann", "Bo").play(Bet("Bo", 9))
    assert money(game.play(Misdeal())) == (2, [2, -3, -1])
    assert money(game.play(End())) == (0, [2, -2, 0])


def test_a_joiner_pays_in_and_a_leaver_keeps_their_balance():
    game = play(new("jacks"), Join("Di"), Join("Ed", pays=4), Leave("Cy"), SitOut("Bo"))
    assert money(game) == (8, [-1, -1, -1, -1, -4]) and game.called(game.dealer) == "Di"
    assert len(game.play(Flip(parse_card("2C"))).hand.parts) == 3


def test_correcting_the_latest_hand_replays_it_even_into_or_out_of_the_end():
    game = ann_beats_bo(new("jacks"))
    ended = game.play(FixHand(1, player="Bo", in_=False))
    assert ended.summary() == declared(new("jacks"), "Ann").summary() and ended.over
    reopened = ended.play(FixHand(1, player="Bo", in_=True))
    assert not reopened.over and reopened.play(Show("Bo", PAIR)).summary() == game.summary()


def test_correcting_a_tie_takes_back_the_antes_it_caused():
    tied = play(checked(new("jacks"), "Ann", "Bo"), Show("Ann", SAME_PAIR), Show("Bo", PAIR))
    assert tied.play(FixHand(1, player="Ann", cards=TRIPS)).summary() == ann_beats_bo(new("jacks")).summary()


def test_a_late_correction_moves_chips_between_players_and_leaves_the_pot():
    game = ann_beats_bo(ann_beats_bo(new("jacks")))
    assert money(game) == (3, [5, -7, -1])
    assert money(game.play(FixHand(1, winners=("Bo",)))) == (3, [-1, -1, -1])
    assert money(game.play(FixHand(1, player="Ann", bet=4))) == (3, [9, -11, -1])
    fixed = game.play(FixHand(1, player="Bo", in_=False))  # Bo's 3 chips are shared by the three dealt in
    assert money(fixed) == (3, [4, -5, -2]) and not fixed.over and fixed.dealer == game.dealer


def test_a_late_correction_that_the_cards_cannot_decide_needs_a_winner():
    game = ann_beats_bo(ann_beats_bo(new("jacks")))
    with pytest.raises(NeedsWinner):
        game.play(FixHand(1, player="Cy", in_=True))
    assert money(game.play(FixHand(1, player="Cy", in_=True, winners=("Ann",)))) == (3, [6, -6, -3])


def test_correcting_a_bet_in_an_open_round_charges_only_those_who_called_it():
    game = declared(new("jacks"), "Ann", "Bo", "Cy")
    assert money(play(game, Check("Ann"), FixHand(1, player="Ann", bet=5))) == (8, [-6, -1, -1])
    assert money(play(game, Bet("Ann", 2), Call("Bo"), FixHand(1, player="Ann", bet=5))) == (13, [-6, -6, -1])


def test_the_wrong_player_tapped_is_one_correction():
    assert money(ann_beats_bo(new("jacks")).play(FixHand(1, player="Bo", instead="Cy"))) == (3, [2, -1, -4])
