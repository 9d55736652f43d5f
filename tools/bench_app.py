"""python -m tools.bench_app [journal|nights|start|taps|memory]: the app's speed and size, on Linux."""

import os
import subprocess
import sys
import tempfile
import time
import uuid
from itertools import chain, cycle, islice
from pathlib import Path
from statistics import median, quantiles

import cv2

from companion.referee.actions import Flip
from companion.referee.cards import DECK
from companion.referee.dealer.actions import Guess
from companion.referee.jacks.actions import Declare
from companion.referee.record import to_lines
from companion.session.session import Session
from companion.storage.archive import FILE
from companion.storage.contents import Contents
from companion.storage.file import write_afresh
from companion.storage.journal import Journal
from companion.storage.recorded_game import RecordedGame
from tests.drivers.scenes import SceneDriver
from tests.drivers.widgets import KivyDriver
from vision.measuring.benchmark import drawn_run
from vision.synthetic.clips import FPS

PLAYERS = ["Ann", "Bo", "Cy", "Di"]
_FRAME = 1 / 60  # seconds
# The real command, ended as soon as a frame with the first page on it has been shown.
_FIRST_SCREEN = """
import os, sys
from companion import cli, ui
window = ui.open_window()
def shown(*_):
    if any("key dealer" in getattr(child, "placed", ()) for child in window.children):
        window.flip()
        os._exit(0)
window.bind(on_flip=shown)
cli.main(["--data", sys.argv[1]])
os._exit(1)
"""


def _header(game: str) -> dict[str, object]:
    return {"game": game, "players": PLAYERS, "dealer": "Di"}


def _store_many(folder: Path) -> None:
    """1,000 games of 144 steps, five a night."""
    many, now = Contents(), time.time()  # a real time has more digits to check than a round one
    for number in range(1000):
        game, began = uuid.uuid4().hex, now + number // 5 * 86_400 + number % 5 * 1800
        many.begin(game, began, _header("dealer"))
        turns = ((Guess(DECK[-1].rank), Guess(card.rank), Flip(card)) for card in DECK[:48])
        for step, action in enumerate(chain.from_iterable(turns)):
            many.add_step(game, step, began + step * 7.3, to_lines([action]))
    folder.mkdir()
    write_afresh(folder / FILE, many.rows())  # in one transaction, only to be quick about it


def journal(folder: Path) -> None:
    _store_many(folder / "many")
    times = []
    for _ in range(3):
        began = time.process_time()
        Journal(folder / "many").close()
        times.append(time.process_time() - began)
    print(f"reading and checking 1,000 games: median {median(times):.2f} s of processor time")


def nights(folder: Path) -> None:
    """The pages that look back, with no window."""
    _store_many(folder / "many")
    player = SceneDriver(folder / "many")
    for key in ("Past games", "Back", "Tonight", "Earlier nights", "Back", "All time"):
        began = time.process_time()
        player.tap(key)
        if key != "Back":
            print(f"{key}, with 1,000 games: {time.process_time() - began:.2f} s of processor time")
    while "Count on" in player.keys:
        player.tap("Count on")
    print(f"counting all of them: {time.process_time() - began:.1f} s")
    player.close()


def start(folder: Path) -> None:
    _store_many(folder / "many")
    times: dict[str, list[float]] = {"none": [], "many": []}
    for name in list(times) * 7:
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", _FIRST_SCREEN, folder / name], check=True)
        times[name].append(time.perf_counter() - began)
    print(
        f"first screen: {median(times['none']):.2f} s with no games, {median(times['many']):.2f} s with 1,000"
    )


def _time_taps(driver: KivyDriver, keys: list[str], gap: float = 0) -> list[float]:
    """Milliseconds from the touch until the new frame has been drawn."""
    times = []
    for key in keys:
        due = time.perf_counter() + gap
        while True:  # the app's own loop, in which a frame is finished before a touch is taken
            driver.next_frame()
            driver.finish_drawing()
            if time.perf_counter() >= due:
                break
            time.sleep(_FRAME)
        began = time.perf_counter()
        driver.tap(key)
        driver.paint()
        times.append((time.perf_counter() - began) * 1000)
    return times


def taps(folder: Path) -> None:
    driver = KivyDriver(folder, size=(1024, 640))
    tables = {actions: RecordedGame.start(_header("jacks"), driver.host.journal) for actions in (10, 10_000)}
    for actions, table in tables.items():
        for _ in range(actions // 5):
            game = table.public
            table.do(Flip(DECK[0]))
            for player in game.seats.around(game.dealer):
                table.do(Declare(game.called(player), False))
    ends: dict[int, list[float]] = {actions: [] for actions in tables}
    for actions, table in list(tables.items()) * 30:
        driver.open_game(Session(table))
        ends[actions].append(_time_taps(driver, ["Tap in card", "7H", "Confirm"])[-1])
    for actions, times in ends.items():
        print(f"a tap that ends a hand, at action {actions:,}: median {median(times):.1f} ms")

    clip = cv2.VideoWriter(str(folder / "run.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), FPS, (1280, 720))
    for frame in drawn_run():
        clip.write(frame.image)
    clip.release()
    driver.run(driver.device.go_home)
    driver.start("dealer", PLAYERS)
    driver.tap("2", "Tap in card", "2S")  # a game's first card would have to be held for longer
    driver.prefer(animate=True)
    driver.host.camera.use(str(folder / "run.mp4"))
    driver.draw()
    times = []
    for _ in range(100):
        times += _time_taps(driver, ["8" if "8" in driver.keys else "Undo"], gap=0.35)
    assert len(driver.game.turns) > 1 and not driver.host.camera.trouble
    slow = quantiles(times, n=20)[-1]
    print(f"a tap with the camera reading: median {median(times):.1f} ms, 95th percentile {slow:.1f} ms")
    driver.close()


def memory(folder: Path) -> None:
    frames = [cv2.imencode(".jpg", frame.image)[1] for frame in drawn_run(8)]
    driver = KivyDriver(folder, "frames", (1280, 800))
    driver.start("dealer", PLAYERS)
    images = (cv2.imdecode(frame, cv2.IMREAD_COLOR) for frame in cycle(frames))
    for second in range(1, 3601):
        driver.film(image for image in islice(images, FPS) if image is not None)
        if second % 5 == 0:
            driver.next_frame()
        if second % 600 == 0 or second == 60:
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            print(
                f"after {second // 60} min of frames: {pages * os.sysconf('SC_PAGE_SIZE') / 1e6:.0f} MB",
                flush=True,
            )
    driver.close()


if __name__ == "__main__":
    for benchmark in (journal, nights, start, taps, memory):
        if benchmark.__name__ in (sys.argv[1:] or [benchmark.__name__]):
            with tempfile.TemporaryDirectory() as scratch:
                benchmark(Path(scratch))
