"""Turns that nobody told the app, and the dealer and guesser who are only presumed after them."""

import json
import random
from collections import Counter

import pytest

from companion.referee.actions import Flip, Join, Leave, Reseat, SetDealer, SitOut
from companion.referee.cards import DECK, RANKS
from companion.referee.dealer.actions import (
    CardsLeft,
    ChangeGuess,
    FixTurn,
    Guess,
    LeaveOpen,
    Quick,
    SayRoles,
    SetGuesser,
    SetMisses,
    WasNextGuess,
    WasSecondGuess,
)
from companion.referee.errors import Refused
from companion.referee.record import replay, to_lines
from tests.helpers import NAMES, cards, header, new, play, who_drinks


def aloud(text):
    return [action for card in cards(text) for action in (Flip(card), LeaveOpen())]


def roles(game):
    return game.called(game.dealer), game.called(game.guesser), game.misses


def test_an_open_turn_lays_its_card_and_moves_the_guess_on_and_the_misses_stay():
    game = play(new("dealer", 4), Guess(2), Guess(3), Flip(*cards("4H")), *aloud("4S 4D 4C"))
    assert (game.closed, game.cards_left, who_drinks(game)) == ((4,), 48, {"Ann": 1})
    assert roles(game) == ("Di", "Bo", 1) and game.is_presumed and game.summary()["open"] == [2, 3, 4]


def test_an_open_turn_can_be_the_last_and_the_shot_waits_for_its_dealer():
    game = play(new("dealer"), CardsLeft(7), *aloud("2S 3S 4S 5S"))
    assert game.over and not game.shots
    assert play(game, SayRoles(dealer="Ann")).summary()["shots"] == {"Ann": 1, "Bo": 0, "Cy": 0}


def test_a_turn_with_no_card_cannot_be_left_open():
    with pytest.raises(Refused, match="no card"):
        play(new("dealer"), Guess(7), LeaveOpen())


def test_filling_in_the_latest_open_turn_replays_the_rotation():
    game = play(
        new("dealer"), Quick("miss", 5), Flip(*cards("2H")), *aloud("9C"), FixTurn(2, how="miss", rank=7)
    )
    assert (
        who_drinks(game) == {"Ann": 3, "Bo": 2} and roles(game) == ("Ann", "Cy", 0) and not game.is_presumed
    )


def test_sips_wait_while_the_drinker_is_in_doubt_and_one_answer_books_them_all():
    game = play(
        new("dealer"),
        *aloud("2S 3S"),
        Quick("first"),
        Flip(*cards("4S")),
        Quick("second"),
        Flip(*cards("5S")),
    )
    assert not who_drinks(game) and game.untold == [1, 2, 3, 4]
    assert who_drinks(play(game, SayRoles(dealer="Ann"))) == {"Ann": 8}
    assert who_drinks(play(game, FixTurn(3, dealer="Cy"))) == {"Cy": 8}
    assert who_drinks(play(game, FixTurn(1, how="first"))) == {"Cy": 13}


def test_a_correction_may_name_players_whom_the_rules_would_not_have_chosen():
    game = play(new("dealer", 4), *aloud("2S 3S"), FixTurn(1, how="miss", rank=9, dealer="Ann", guesser="Cy"))
    assert who_drinks(game) == {"Cy": 7}


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (FixTurn(1, dealer="Bo", guesser="Bo"), "cannot be the guesser"),
        (SayRoles("Bo", "Bo"), "cannot be the guesser"),
        (SayRoles(), "needs a dealer"),
        (FixTurn(1, guesser="Zed"), "only those who were playing"),
    ],
)
def test_roles_that_cannot_be_are_refused_with_the_cause(action, cause):
    with pytest.raises(Refused, match=cause):
        play(new("dealer"), *aloud("2S"), Join("Zed"), action)


def test_a_guess_can_be_changed_until_the_hint_or_turn_out_to_have_been_the_second():
    changed = play(new("dealer"), Guess(5), ChangeGuess(6))
    assert who_drinks(play(changed, Flip(*cards("6D")))) == {"Cy": 5}
    assert who_drinks(play(changed, WasSecondGuess(), Flip(*cards("6D")))) == {"Cy": 3}
    assert who_drinks(play(changed, Flip(*cards("9D")), WasSecondGuess())) == {"Ann": 3}
    assert not play(changed, Flip(*cards("9D"))).can(ChangeGuess(7))


class RealTable:
    """Plays by the rules, with its own count. Each turn is its dealer, guesser, outcome and sips."""

    def __init__(self, rng, players, misses_to_pass):
        self.turns, dealer, guesser, misses = [], players - 1, 0, 0
        for card in rng.sample(DECK, 49):
            how = rng.choice(["first", "second", "miss", "miss", "miss"])
            rank = rng.choice([rank for rank in RANKS if rank != card.rank]) if how == "miss" else None
            sips = {guesser: abs(rank - card.rank)} if rank else {dealer: 5 if how == "first" else 3}
            self.turns.append((card, NAMES[dealer], NAMES[guesser], Quick(how, rank), sips))
            misses = misses + 1 if rank else 0
            if misses == misses_to_pass:
                dealer, misses = (dealer + 1) % players, 0
            guesser = (guesser + 1) % players
            guesser = (guesser + (guesser == dealer)) % players
        self.last_dealer = NAMES[dealer]

    def fill_in(self, number):
        _, dealer, guesser, quick, _ = self.turns[number - 1]
        return FixTurn(number, how=quick.how, rank=quick.rank, dealer=dealer, guesser=guesser)


@pytest.mark.parametrize("seed", range(30))
def test_however_little_a_truthful_table_tells_no_sip_goes_to_the_wrong_player(seed):
    rng = random.Random(seed)
    players, misses_to_pass, skips = rng.randint(2, 7), rng.randint(1, 3), rng.choice([0.1, 0.33, 0.9])
    table, game = (
        RealTable(rng, players, misses_to_pass),
        new("dealer", players, misses_to_pass=misses_to_pass),
    )
    for card, dealer, guesser, quick, _ in table.turns:
        if rng.random() < 0.1:
            game = play(game, SayRoles(dealer, rng.choice([guesser, None])))
        game = play(game, Flip(card), LeaveOpen() if rng.random() < skips else quick)
        if game.untold and rng.random() < 0.2:
            game = play(game, table.fill_in(rng.choice(game.untold[-3:])))
        for number, (*_, sips) in enumerate(table.turns[: len(game.turns)], 1):
            assert game.ledger.scored(number) == ({} if number in game.untold else sips)
    while game.untold:
        game = play(game, table.fill_in(rng.choice(game.untold)))
    assert game.ledger.totals == sum((Counter(sips) for *_, sips in table.turns), Counter())
    assert game.summary()["shots"][table.last_dealer] == 1


def anything(rng, game):
    name, other = (rng.choice(NAMES[:5]) for _ in range(2))
    number, order = rng.randint(1, len(game.turns) + 1), [game.called(player) for player in game.seats.order]
    return rng.choice(
        [
            *[Flip(rng.choice(DECK), anyway=True), LeaveOpen()] * 4,
            *(Guess(rng.choice(RANKS)), Quick("miss", 2), Quick("second"), ChangeGuess(9), WasSecondGuess()),
            *(SayRoles(name), SayRoles(None, name), SayRoles(name, other), SetMisses(1), WasNextGuess()),
            *(FixTurn(number, how="miss", rank=3), FixTurn(number, void=rng.random() < 0.5)),
            *(FixTurn(number, dealer=name), FixTurn(number, guesser=name), FixTurn(number, rng.choice(DECK))),
            *(Join(name), Leave(name), SitOut(name, rng.random() < 0.5), SetDealer(name), SetGuesser(name)),
            Reseat(tuple(rng.sample(order, len(order)))),
        ]
    )


@pytest.mark.parametrize("seed", range(20))
def test_whatever_a_table_says_the_books_add_up_and_the_record_replays(seed):
    rng, game, lines = random.Random(seed), new("dealer", 4), [header("dealer", 4)]
    for _ in range(250):
        action = anything(rng, game)
        if game.can(action):
            game, lines = game.play(action), [*lines, *to_lines((action,))]
        for dealer, guesser, misses in (game.roles.presumed, *game.roles.possible):
            assert dealer != guesser and {dealer, guesser} <= set(game.seats.playing) and misses < 2
        assert Counter(game.ledger.totals) == sum((Counter(turn.drinks) for turn in game.turns), Counter())
    assert replay("\n".join(map(json.dumps, lines))) == game
