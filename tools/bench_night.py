"""python -m tools.bench_night [GAMES]: how long a tap takes to reach 12 phones, late in a long night.

The journal has 3,000 games, of which 20 are tonight's. Then come 100 hands of poker for 12, each to a
showdown. Every phone is on My night, its slowest page. The devices are plain connections in this process.
"""

import json
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median, quantiles

from companion.pages.shell.device import DOUBLE_TAP
from companion.referee.actions import Flip
from companion.referee.cards import DECK
from companion.referee.jacks.actions import Check, Declare, Pay, Show
from companion.storage import file
from companion.storage.archive import FILE
from companion.storage.contents import BREAK, Contents
from companion.storage.journal import Journal
from companion.storage.recorded_game import RecordedGame
from tests.drivers.remote import Remote, Served
from tools.bench_link import SEATS

_RECORDS = Path(__file__).parents[1] / "tests/records"
_A_NIGHT, _HANDS, _TAPS = 20, 100, 40


def _store_games(folder: Path, games: int) -> None:
    texts = [(_RECORDS / f"{name}.jsonl").read_text() for name in ("dealer-2", "jacks-1")]
    records, contents = [list(map(json.loads, text.splitlines())) for text in texts], Contents()
    for number in range(games):
        header, *lines = records[number % 2]
        at = time.time() - (games - 1 - number) // _A_NIGHT * 2 * BREAK
        contents.begin(str(number), at, header)
        for step, line in enumerate(lines):
            contents.add_step(str(number), step, at, [line])
    folder.mkdir()
    file.write_afresh(folder / FILE, contents.rows())


def _play_poker(folder: Path) -> None:
    """Its last move changes what every player has."""
    with closing(Journal(folder)) as journal:
        header = {"game": "jacks", "players": SEATS, "dealer": SEATS[0], "rules": {"cap": 20}}
        table = RecordedGame.start(header, journal)
        for hand in range(_HANDS):
            one, other = SEATS[hand % 11 : hand % 11 + 2]
            in_turn = map(table.public.called, table.public.seats.around(table.public.dealer))
            table.do(Flip(DECK[-1]), *(Declare(name, name in (one, other)) for name in in_turn))
            table.do(next(move for move in table.public.moves() if isinstance(move, Check)))
            table.do(next(move for move in table.public.moves() if isinstance(move, Check)))
            table.do(Show(one, DECK[hand % 9 : 40 : 10]), Show(other, DECK[hand % 9 + 1 : 41 : 10]))
        table.do(*(Pay(1, name, None) for name in SEATS[1:]), Pay(500, SEATS[0], None))


def _timed(table: Remote, key: str, screens: list[Remote]) -> float:
    """Milliseconds until every one of these has a new scene."""
    time.sleep(DOUBLE_TAP)
    before = [screen.showing["edition"] for screen in screens]
    touch, began = table.touch_on(key), time.perf_counter()
    table.ask("tap", touch)
    for screen, edition in zip(screens, before, strict=True):
        screen.until(lambda screen=screen, edition=edition: screen.showing["edition"] != edition)  # type: ignore[misc]
    return (time.perf_counter() - began) * 1000


def _report(what: str, table: Remote, screens: list[Remote]) -> None:
    delays = [_timed(table, key, screens) for key in ("Undo", "Redo") * (_TAPS // 2)]
    slowest = quantiles(delays, n=20, method="inclusive")[-1]
    print(f"{what}: median {median(delays):.0f} ms, 95th percentile {slowest:.0f} ms", flush=True)


@contextmanager
def _saving(table: Remote, served: Served) -> Iterator[None]:
    """Another device fetches the games, again and again."""
    table.tap("Menu", "Add a device", "More", "Save the games")
    path = "/" + table.nodes["code link"]["text"].split("/", 3)[3]
    while "Undo" not in table.keys:
        table.tap("Back")
    done = threading.Event()

    def fetch() -> None:
        while not done.is_set():
            began, connection = time.monotonic(), Remote(served.links["seat"]).connection()
            connection.timeout = None
            connection.request("GET", path)
            size = len(connection.getresponse().read())
            print(f"  a zip of {size / 1e6:.0f} MB took {time.monotonic() - began:.0f} s", flush=True)

    thread = threading.Thread(target=fetch)
    thread.start()
    yield
    done.set()
    thread.join()


def main(games: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "data"
        _store_games(data, games)
        _play_poker(data)
        with closing(Served(data)) as served:
            table = Remote(served.links["table"], (1180, 820)).join()
            phones = [Remote(served.links["seat"], (390, 844)).join() for _ in SEATS]
            for phone, name in zip(phones, SEATS, strict=True):
                phone.tap(f"I am {name}", "Me", "My night")
            _report("in play", table, [table, *phones])
            with _saving(table, served):
                _report("while saving", table, [table, *phones])
            table.tap("Menu", "End early", "End the game")
            _report("at a game's end", table, [table, *phones])


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3000)
