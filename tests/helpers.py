import json
import os
import random
import socket
import time
from collections import Counter
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from companion.night.payments import settle_up
from companion.referee.cards import parse_card
from companion.referee.lines import to_action
from companion.referee.record import begin
from companion.storage.recorded_game import RecordedGame
from vision.sight import Sight, Sighting

ROOT = Path(__file__).parents[1]
RECORDS = ROOT / "tests/records"
HOUR, DAY = 3600, 86400
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
_arrivals = count(10**6)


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


def play_record(name, journal, taps=None, settings=None):
    """A record's game, or its first taps, played through a table."""
    first, lines, _ = record(name)
    table = RecordedGame.start(first, journal, settings)
    for line in lines[:taps]:
        table.do(to_action(line, table.public.actions))
    return table


class Clock:
    """A wall clock that a test sets. It starts at the real time, which the app's own journal uses."""

    def __init__(self):
        self.now = time.time()

    def __call__(self):
        return self.now


def sight_of(*names, t=0.0):
    """These cards, just settled in front of the camera."""
    seen = tuple(Sighting(name, next(_arrivals), 20, (0, 0), 0.1, t) for name in names)
    return Sight(t, seen, seen, seen=True)


def write_clip(path, images):
    import cv2  # not at the top, where it would load before `vision` has silenced its logs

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


def free_port():
    """With the next one free too. Both are below those that the system hands to outgoing connections."""
    while True:
        port = random.SystemRandom().randrange(10_000, 30_000, 2)
        with (
            suppress(OSError),
            socket.create_server(("127.0.0.1", port)),
            socket.create_server(("127.0.0.1", port + 1)),
        ):
            return port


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


def settles(net):
    """Whether the listed payments leave everyone at nothing."""
    left = Counter(net)
    for payer, payee, chips in settle_up(net):
        assert chips > 0
        left[payer] += chips
        left[payee] -= chips
    return not any(left.values())


def check_invariants(game):
    assert game.dealer in game.seats.playing and len(game.seats.playing) >= 2
    for player in range(len(game.seats.names)):
        assert game.ledger[player] == sum(e.amount for e in game.ledger.entries if e.player == player)
    if game.name == "dealer":
        assert game.guesser in game.seats.playing and game.guesser != game.dealer
        assert 0 <= game.misses < game.rules.misses_to_pass
        told = [turn for turn in game.turns if not turn.is_untold]
        by_hand = sum(entry.amount for entry in game.ledger.entries if entry.why == "by hand")
        assert sum(game.ledger.totals.values()) == by_hand + sum(turn.sips for turn in told)
        assert game.public().secret is None
    elif game.name == "kings":
        assert game.drawer in game.seats.playing
        drinks = sum(len(played.drinkers) for played in (*game.draws, *game.penalties))
        assert sum(game.ledger.totals.values()) == drinks * game.rules.sips
    else:
        assert game.pot == 0 if game.over else game.pot > 0
        if game.hand:
            assert game.pot == game.hand.pot
            assert game.hand.phase != "done"
        assert all(hand.phase == "done" for hand in game.hands)


def who_drinks(game):
    """The sips of each player who has any."""
    return {name: sips for name, sips in game.summary()["drinks"].items() if sips}
