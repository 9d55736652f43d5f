import json
import os
import random
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import cv2

from companion.referee import actions as table
from companion.referee.cards import DECK, RANKS, parse_card
from companion.referee.dealer import actions as dealer
from companion.referee.errors import Refused
from companion.referee.jacks import actions as jacks
from companion.referee.jacks.hand import KITTY
from companion.referee.lines import to_action
from companion.referee.record import begin
from companion.table import Table

ROOT = Path(__file__).parents[1]
RECORDS = ROOT / "tests/records"
HOUR, DAY = 3600, 86400
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def cards(text):
    return tuple(map(parse_card, text.split()))


def header(game, players=3, **rules):
    return {"game": game, "players": NAMES[:players], "dealer": NAMES[players - 1], "rules": rules}


def new(game, players=3, **rules):
    return begin(header(game, players, **rules)).game


def play(game, *actions):
    for action in actions:
        game = game.play(action)
    return game


def record(name):
    """A record's header, its lines, and the result it should give."""
    first, *lines = map(json.loads, (RECORDS / f"{name}.jsonl").read_text().splitlines())
    return first, lines, json.loads((RECORDS / f"{name}.expected.json").read_text())


def play_record(name, journal, taps=None):
    """A record's game, or its first taps, played through a table."""
    first, lines, _ = record(name)
    table_ = Table.start(first, journal)
    for line in lines[:taps]:
        table_.do(to_action(line, table_.public.actions))
    return table_


class Clock:
    """A wall clock that a test sets. It starts at the real time, which the app's own journal uses."""

    def __init__(self):
        self.now = time.time()

    def __call__(self):
        return self.now


def write_clip(path, images):
    images = list(images)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 15, images[0].shape[1::-1])
    for image in images:
        writer.write(image)
    writer.release()
    return path


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


@contextmanager
def unprivileged():
    """Root ignores file permissions, so step down from it."""
    root = os.geteuid() == 0
    if root:
        os.seteuid(65534)
    try:
        yield
    finally:
        if root:
            os.seteuid(0)


def legal_action(rng, game):
    """Ordinary play, with no corrections."""
    if game.name == "dealer":
        if not game.holding and (len(game.guesses) == 2 or game.quick or rng.random() < 0.4):
            return table.Flip(
                rng.choice([card for card in DECK if card not in game.out] or DECK), anyway=True
            )
        if not game.guesses and rng.random() < 0.1:
            return rng.choice([dealer.Quick("first"), dealer.Quick("miss", rng.choice(RANKS))])
        return dealer.Guess(rng.choice(RANKS))
    hand = game.hand
    if hand is None:
        return table.Flip(rng.choice(DECK)) if rng.random() < 0.8 else jacks.ChangeRules(rng.random() < 0.5)
    if hand.phase == "show":
        unseen = [c for c in DECK if c not in game.want().ignored]
        four, player = tuple(rng.sample(unseen, 4)), hand.to_show[0]
        if player == KITTY:
            return jacks.ShowKitty(four)
        name = game.called(player)
        return rng.choice([jacks.Show(name, four)] * 8 + [jacks.Concede(name), jacks.PickWinner((name,))])
    name = game.called(hand.to_act)
    if hand.phase == "declare":
        return jacks.Declare(name, rng.random() < 0.75)
    stay = jacks.Call(name) if hand.level > hand.part(hand.to_act).bet else jacks.Check(name)
    return rng.choice([stay] * 4 + [jacks.Fold(name), jacks.Bet(name, hand.level + rng.randint(1, 7))])


def mishap(rng, game):
    """A correction or a table event, which may well be refused."""
    name, other = rng.choices([*game.seats.names, rng.choice(NAMES)], k=2)
    order = [game.called(player) for player in game.seats.order]
    flag, rank, card = rng.random() < 0.5, rng.choice(RANKS), rng.choice(DECK)
    choices = [table.Undo(), table.Undo(), table.Redo(), table.Misdeal(), table.SetDealer(name)]
    choices += [table.Join(name, other), table.Leave(name), table.SitOut(name, flag)]
    choices += [table.Rename(name, other + "é"), table.Reseat(tuple(rng.sample(order, len(order))))]
    choices += [table.End()] * (rng.random() < 0.1)
    if game.name == "dealer":
        turn = max(len(game.turns) - rng.choice([0, 0, 1, 5]), 1)
        choices += [dealer.FixTurn(turn, card), dealer.FixTurn(turn, guesses=(rank, rng.choice(RANKS)))] * 2
        choices += [dealer.FixTurn(turn, void=flag), dealer.FixTurn(turn, how="second"), dealer.Discard()]
        choices += [dealer.AdjustSips(name, rng.randint(-3, 5)), dealer.SetGuesser(name)]
        return rng.choice([*choices, dealer.CardsLeft(rng.randint(2, 52))])
    number, four = max(len(game.hands) + rng.choice([1, 0, 0, -1, -3]), 1), tuple(rng.sample(DECK, 4))
    changes = [
        {"in_": flag},
        {"instead": other},
        {"folded": flag},
        {"bet": rng.randint(0, 9)},
        {"cards": four},
        {"in_": True, "winners": (name,)},
    ]
    choices += [jacks.FixHand(number, player=name, **change) for change in changes] * 2
    choices += [jacks.FixHand(number, card), jacks.FixHand(number, kitty=four)]
    choices += [jacks.FixHand(number, winners=(name, other)), jacks.FixHand(number, winners=())]
    choices += [jacks.Pay(rng.randint(1, 6), *sides) for sides in ((name, other), (name, None), (None, name))]
    return rng.choice(choices)


def wander(table_, seed, steps, mishaps=0.3):
    """Play at random through a Table, yielding the match before each action that was accepted."""
    rng = random.Random(seed)
    for _ in range(steps):
        before = table_.match
        with suppress(Refused):
            table_.do(
                (mishap if before.game.over or rng.random() < mishaps else legal_action)(rng, before.game)
            )
        if table_.match is not before:
            yield before


def check_invariants(game):
    assert game.dealer in game.seats.playing and len(game.seats.playing) >= 2
    for player in range(len(game.seats.names)):
        assert game.ledger[player] == sum(e.amount for e in game.ledger.entries if e.player == player)
    if game.name == "dealer":
        assert game.guesser in game.seats.playing and game.guesser != game.dealer
        assert 0 <= game.misses < game.rules.misses_to_pass
        by_hand = sum(entry.amount for entry in game.ledger.entries if entry.why == "by hand")
        assert sum(game.ledger.totals.values()) == by_hand + sum(turn.sips for turn in game.turns)
        assert game.public().secret is None
    else:
        summary = game.summary()
        assert sum(summary["net"].values()) + summary["pot"] == 0
        assert game.pot == 0 if game.over else game.pot > 0
        if game.hand:
            assert game.pot == game.hand.pot
            assert game.hand.phase != "done"
        assert all(hand.phase == "done" for hand in game.hands)
