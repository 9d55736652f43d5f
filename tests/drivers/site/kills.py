"""Kills the browser at random moments of play, and counts the taps shown and the taps kept."""

import random
import re
import threading
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Error, Playwright

from companion.referee.cards import DECK, rank_text
from tests.drivers.site.chromium import Chromium

_LONGEST_PLAY = 1.5  # seconds before a kill
_TURNS_A_GAME = 30
_CARDS = sorted(DECK, key=lambda card: (str(card.suit), card.rank))  # so that no rank runs out
_WANTS_CARD = "guessed"


class Kill(NamedTuple):
    shown: int  # stored taps whose results had been on the screen
    kept: int


def _steps(tablet: Chromium) -> int:
    """A turn is two: a right guess, and its card."""
    tablet.sees("cards left")
    found = re.search(r"(\d+) cards left", tablet.text)
    assert found
    return 2 * (len(DECK) - int(found[1])) + (_WANTS_CARD in tablet.text)


def _step(tablet: Chromium, done: int) -> None:
    turn, has_guessed = divmod(done, 2)
    if has_guessed:
        tablet.tap("Tap in card", str(_CARDS[turn]))
        tablet.sees(f"{len(DECK) - turn - 1} cards left")
    else:
        tablet.tap(rank_text(_CARDS[turn].rank))
        tablet.sees(_WANTS_CARD)


def _play_until_killed(tablet: Chromium, shown: int, chance: random.Random) -> int:
    """Half of the kills come at any time, and half just as a result shows."""
    timer = threading.Timer(chance.uniform(0, _LONGEST_PLAY), tablet.kill)
    if chance.random() < 0.5:
        timer.start()
        with suppress(Error):
            while True:
                _step(tablet, shown)
                shown += 1
        timer.join()
    else:
        for _ in range(chance.randint(1, 4)):
            _step(tablet, shown)
            shown += 1
        tablet.kill()
    return shown


def kills(playwright: Playwright, folder: Path, address: str, count: int, seed: int) -> Iterator[Kill]:
    chance, shown = random.Random(seed), 0
    for number in range(count + 1):
        with closing(Chromium(playwright, folder, address)) as tablet:
            tablet.open()
            if number == 0:
                tablet.start("dealer", ["Ann", "Bo"])
            kept = _steps(tablet)
            if number:
                yield Kill(shown, kept)
            if kept > 2 * _TURNS_A_GAME:
                tablet.tap("Menu", "Home", "dealer", "seat Bo", "Start")
                kept = _steps(tablet)
            if number < count:
                shown = _play_until_killed(tablet, kept, chance)
