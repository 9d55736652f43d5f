"""A game, its pages, its journal and its hub must be able to run with no threads and no sockets."""

import subprocess
import sys

from tests.helpers import ROOT

AN_EVENING = """
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

for name in ("threading", "socket", "_socket", "PIL", "platformdirs"):
    sys.modules[name] = None  # importing it now fails

from companion.games import CATALOGUE
from companion.host.host import Host
from companion.pages.first.home import Home
from companion.pages.shell.device import Device
from companion.storage.journal import Journal

def launch():
    seconds = iter(range(10**6))
    host = Host(Journal(Path(sys.argv[1])), clock=lambda: next(seconds))
    return Device(host, partial(Home, games=CATALOGUE), SimpleNamespace(say=lambda *_: None, hush=tuple))

def tap(*keys):
    for key in keys:
        assert f"key {key}" in [node.name for node in device.scene().nodes], key
        device.tap(f"key {key}", (0, 0))
        device.host.poll()
    print(ascii(device.scene().text))

device = launch()
tap("dealer", "Add", "Add", "Start", "7", "Tap in card", "7H")
device.host.close()
device = launch()
tap("Carry on", "Menu", "End early", "End the game", "Switch game", "jacks", "Start")
tap("Tap in card", "3C", "seat Player 2", "Confirm", "Tonight", "Who pays", "payment 1")
tap("Share", "Save as files")
tap("Back", "Totals", "All time", "Back", "Back", "Menu", "Settings", "Back", "Menu", "Home", "Past games")
"""

A_GAME_WITH_SEATS = r"""
import logging  # it imports threading for a lock, and starts no thread
import sys

for name in ("threading", "socket", "_socket", "asyncio", "PIL", "numpy"):
    sys.modules[name] = None

import companion.web.protocol.downloads
from tests.companion.web.protocol.memory import Room

room = Room()
table = room.join("table")
table.tap("dealer")
for name in ("Ann", "Bo"):
    table.tap("Add", Name=name)
table.tap("Start")
dealer, guesser = room.seat("Ann"), room.seat("Bo")
dealer.tap("Use my camera")
room.wait(1)
print(dealer.say("frame", b"\xff\xd8\xff\xc0\0\x11\x08\0\x30\0\x40"))  # the header of a small JPEG
guesser.tap("7")
table.tap("Tap in card", "7H", "Menu", "End early", "End the game")
print(ascii(table.text), ascii(guesser.text), sep="\n")
"""


def run(script, *arguments):
    """Give the lines that a script prints, in a Python of its own."""
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_a_table_and_two_seats_play_a_game_through_the_hub_with_no_thread_socket_or_pillow():
    frame, table, seat = run(A_GAME_WITH_SEATS)
    assert frame == "{'wanted': True}" and "Play again" in table and "Game over" in seat


def test_two_games_are_played_saved_and_settled_with_no_thread_socket_pillow_or_platformdirs(tmp_path):
    first_turn, _, settled, shared, past_games = run(AN_EVENING, tmp_path)
    assert "Player 1 sips 5" in first_turn and "Player 1 has paid 1 to Player 2" in settled
    assert "Saved night-1" in shared and "Jacks and Piss" in past_games and "Fuck the Dealer" in past_games
