import pytest

from companion.referee.actions import End, Flip, Join, Leave, Misdeal, Rename, Reseat, SetDealer, SitOut
from companion.referee.cards import parse_card, parse_rank
from companion.referee.dealer.actions import CardsLeft, FixTurn, Guess, Quick
from companion.referee.dealer.errors import NeedsSecondGuess
from companion.referee.dealer.odds import best_guess, chances
from companion.referee.errors import AlreadyPlayed, OutOfTurn, Refused
from tests.helpers import new, play


def turns(game, text):
    """Guesses and cards, as in "7 9 9C"."""
    return play(
        game, *(Flip(parse_card(w)) if w[-1] in "SHDC" else Guess(parse_rank(w)) for w in text.split())
    )


def roles(game):
    return game.called(game.dealer), game.called(game.guesser)


def drinks(game):
    return list(game.summary()["drinks"].values())


def test_a_miss_costs_the_distance_from_the_second_guess():
    assert drinks(turns(new("dealer"), "9 5 3H")) == [2, 0, 0]
    assert drinks(turns(new("dealer", ace="low"), "9 5 AH")) == [4, 0, 0]


def test_a_card_that_matches_the_first_guess_is_a_first_try_hit_whatever_came_after():
    assert drinks(turns(new("dealer"), "9 4 9C")) == [0, 0, 5]


def test_two_misses_pass_the_deal_and_the_guess_skips_the_new_dealer():
    assert roles(turns(new("dealer"), "2 3 9C 2 3 9D")) == ("Ann", "Cy")
    assert roles(turns(new("dealer", 2), "2 3 9C 2 3 9D")) == ("Ann", "Bo")


def test_the_new_dealer_does_the_shot_if_the_last_turn_passes_the_deal():
    game = turns(new("dealer").play(CardsLeft(5)), "2 3 9C 2 3 9D")
    assert game.over and game.summary()["shots"] == {"Ann": 1, "Bo": 0, "Cy": 0}
    assert game.play(FixTurn(2, parse_card("3D"))).summary()["shots"] == {"Ann": 0, "Bo": 0, "Cy": 1}


def test_secrets_with_the_same_hint_have_the_same_public_view():
    assert turns(new("dealer"), "7 9C").public() == turns(new("dealer"), "7 AH").public()
    assert turns(new("dealer"), "7 9C").public() != turns(new("dealer"), "7 2H").public()


def test_a_quick_turn_scores_without_inventing_guesses():
    game = turns(new("dealer").play(Quick("second")), "9C")
    game = turns(game, "4H").play(Quick("miss", 10))
    assert drinks(game) == [0, 6, 3] and [turn.guesses for turn in game.turns] == [(), ()]


def test_a_doubled_card_counts_only_when_the_table_says_so_and_closes_nothing():
    game = turns(new("dealer"), "9 9C 9 9D 9 9H 9")
    with pytest.raises(AlreadyPlayed):
        game.play(Flip(parse_card("9C")))
    game = game.play(Flip(parse_card("9C"), anyway=True))
    assert game.cards_left == 48 and game.closed == ()


def test_correcting_the_latest_turn_replays_its_rotation():
    game = turns(new("dealer"), "2 3 9C 2 3 9D").play(FixTurn(2, parse_card("3D")))
    assert game.summary() == turns(new("dealer"), "2 3 9C 2 3 3D").summary()


@pytest.mark.parametrize("since", ["5", "5 5H"])
def test_a_later_correction_rescores_but_leaves_who_dealt(since):
    game = turns(new("dealer"), f"2 3 9C 2 3 9D {since}")
    fixed = game.play(FixTurn(2, parse_card("3D")))
    assert roles(fixed) == roles(game)
    assert [a - b for a, b in zip(drinks(fixed), drinks(game), strict=True)] == [0, -6, 3]


def test_a_correction_never_invents_a_second_guess():
    game = turns(new("dealer"), "9 9C")
    with pytest.raises(NeedsSecondGuess):
        game.play(FixTurn(1, parse_card("4C")))
    assert drinks(game.play(FixTurn(1, parse_card("4C"), void=True))) == [0, 0, 0]
    assert drinks(game.play(FixTurn(1, parse_card("4C"), guesses=(9, 5)))) == [1, 0, 0]


@pytest.mark.parametrize(
    ("event", "after"),
    [
        (Leave("Di"), ("Ann", "Bo")),
        (Leave("Bo"), ("Di", "Cy")),
        (SitOut("Bo"), ("Di", "Cy")),
        (SetDealer("Bo"), ("Bo", "Cy")),
        (Rename("Bo", "Bob"), ("Di", "Bob")),
        (Join("Ed", "Ann"), ("Di", "Bo")),
    ],
)
def test_the_deal_and_the_guess_follow_seat_changes(event, after):
    game = turns(new("dealer", 4), "2 3 9C").play(event)
    assert roles(game) == after and drinks(game)[0] == 6


def test_new_seats_set_who_is_next():
    assert roles(turns(new("dealer", 4).play(Reseat(("Ann", "Cy", "Bo", "Di"))), "9 9C")) == ("Di", "Cy")


def test_seats_wait_for_the_end_of_a_turn_or_a_misdeal():
    game = turns(new("dealer"), "7 9C")
    with pytest.raises(OutOfTurn):
        game.play(Leave("Bo"))
    assert game.play(Misdeal()) == new("dealer")
    with pytest.raises(Refused, match="two players"):
        new("dealer", 2).play(SitOut("Bo"))


def test_three_left_ends_with_a_shot_and_ending_early_without():
    assert new("dealer").play(CardsLeft(3)).summary()["shots"]["Cy"] == 1
    assert new("dealer").play(End()).over and not new("dealer").play(End()).shots


def test_odds_follow_the_hint_and_the_cards_that_are_out():
    game = turns(new("dealer"), "K KC K KD Q AS").public()
    assert chances(game) == {13: 2 / 6, 14: 4 / 6} and best_guess(game) == 14
    assert best_guess(new("dealer")) in (7, 8, 9)  # these tie, at 18 sips in 13 cards
