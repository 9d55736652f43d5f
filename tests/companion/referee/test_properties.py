import random
from collections import Counter
from functools import cache

import pytest

from companion.referee.actions import End, Redo, Undo
from companion.referee.jacks.hand import KITTY
from companion.referee.payments import money, settle_up
from companion.table import Table
from tests.helpers import check_invariants, header, wander


def settled(net):
    left = Counter(net)
    for payer, payee, chips in settle_up(net):
        assert chips > 0
        left[payer] += chips
        left[payee] -= chips
    return not any(left.values())


@pytest.mark.parametrize("seed", range(30))
def test_in_any_legal_game_the_pot_is_what_the_rules_say_and_payments_settle_all(seed):
    table = Table.start(header("jacks", 2 + seed % 7, ante=1 + seed % 3, cap=[None, 7][seed % 2]))
    for before in wander(table, seed, 200, mishaps=0):
        game = table.match.game
        check_invariants(game)
        if game.over:
            break
        if len(game.hands) > len(before.game.hands):
            hand = game.hands[-1]
            losers = [part for part in hand.entered if part.player not in hand.winners]
            stays = hand.stake + sum(part.bet for part in hand.parts) if hand.winners in ([], [KITTY]) else 0
            pot = stays + len(losers) * min(hand.stake, game.rules.cap or hand.stake)
            assert game.pot == (pot or game.rules.ante * len(game.seats.order))
    assert settled((game if game.over else game.play(End())).summary()["net"])


@pytest.mark.parametrize("game", ["dealer", "jacks"])
@pytest.mark.parametrize("seed", range(25))
def test_under_any_corrections_the_books_balance_and_undo_then_redo_changes_nothing(game, seed):
    table = Table.start(header(game, 2 + seed % 7))
    for before in wander(table, seed, 250):
        match = table.match
        check_invariants(match.game)
        if match.past:
            assert match.push(Undo()).push(Redo()).game == match.game
        if len(match.past) > len(before.past):
            assert match.push(Undo()).game == before.game


@cache
def fewest(balances):
    """By brute force: clear the first balance against each other in turn."""
    first, *rest = balances or (0,)
    if not first:
        return fewest(tuple(rest)) if rest else 0
    return 1 + min(fewest((*rest[:i], other + first, *rest[i + 1 :])) for i, other in enumerate(rest))


@pytest.mark.parametrize("seed", range(60))
def test_no_shorter_list_of_payments_exists(seed):
    rng = random.Random(seed)
    balances = [rng.randint(-9, 9) for _ in range(rng.randint(1, 7))]
    net = dict(enumerate([*balances, -sum(balances)]))
    assert settled(net) and len(settle_up(net)) == fewest(tuple(net.values()))


def test_a_crowd_too_large_to_search_is_still_settled():
    assert settled({name: name for name in range(1, 40)} | {0: -780})


def test_money_is_exact_to_the_cent():
    assert [money(3, 10), money(-7, 5), money(10**15 + 1, 1)] == ["0.30", "-0.35", "10,000,000,000,000.01"]
