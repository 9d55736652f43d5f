"""python -m tools.bench_link [SECONDS]: a table, a camera and 12 seats on loopback.

The devices are plain connections in this process. The camera sends 720p JPEGs of a card in a busy room, 15 a
second. A seat guesses and the table undoes it, over and over, which changes every screen. Linux only.
"""

import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

import cv2

from companion.pages.shell.device import DOUBLE_TAP
from tests.drivers.remote import Remote, Served
from vision.synthetic.clips import FPS, Studio

SEATS = [f"Player {number}" for number in range(1, 13)]
_SHOWINGS = 3  # in the camera's loop
_QUALITY = [cv2.IMWRITE_JPEG_QUALITY, 80]
# The real command, but for a count of the frames that the reader has finished.
_COUNTING = """
import os, sys
from companion.cli import main
from vision.watcher import Watcher

see = Watcher.see

def counted(*arguments):
    sight = see(*arguments)
    os.write(2, b".")
    return sight

Watcher.see = counted
sys.exit(main())
"""


def _frames() -> list[bytes]:
    studio = Studio(size=(1280, 720), busy=True)
    images = (image for _ in range(_SHOWINGS) for image in (*studio.show(["9C"]), *studio.empty(1)))
    return [cv2.imencode(".jpg", image, _QUALITY)[1].tobytes() for image in images]


def _film(camera: Remote, frames: Iterator[bytes], done: threading.Event) -> None:
    due = time.monotonic()
    while not done.wait(max(due - time.monotonic(), 0)):
        due = max(due + 1 / FPS, time.monotonic())
        camera.ask("frame", next(frames))


@contextmanager
def _filming(camera: Remote, frames: list[bytes]) -> Iterator[None]:
    """The last frame is answered before this ends, so that the server is not stopped under it."""
    done = threading.Event()
    thread = threading.Thread(target=_film, args=(camera, cycle(frames), done))
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _megabytes(served: Served) -> float:
    lines = Path(f"/proc/{served.process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmRSS")) / 1024


def _timed_tap(tapper: Remote, key: str, screens: list[Remote], shown: Callable[[Remote], bool]) -> float:
    """Milliseconds until every screen has a scene that shows what the tap did."""
    time.sleep(DOUBLE_TAP)
    touch, began = tapper.touch_on(key), time.perf_counter()
    tapper.ask("tap", touch)
    for screen in screens:
        screen.until(partial(shown, screen))
    return (time.perf_counter() - began) * 1000


def _shows_hint(screen: Remote) -> bool:
    return "LOWER" in screen.text


def _sit_down(served: Served) -> tuple[Remote, list[Remote]]:
    table = Remote(served.links["table"], (1180, 820)).join()
    table.tap("dealer")
    for name in SEATS:
        table.type("Name", name)
        table.tap("Add")
    table.tap("Start")
    seats = [Remote(served.links["seat"], (390, 844)).join() for _ in SEATS]
    for seat, name in zip(seats, SEATS, strict=True):
        seat.tap(f"I am {name}")
    return table, seats


def main(seconds: float) -> None:
    frames, delays, memory = _frames(), [], []
    command = (sys.executable, "-c", _COUNTING)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Served(Path(folder) / "data", command=command)) as served,
    ):
        table, seats = _sit_down(served)
        screens = [table, *seats]
        with _filming(Remote(served.links["camera"], (390, 844)).join(), frames):
            table.sees("Card read")
            began, read_before = time.monotonic(), served.errors.stat().st_size
            while (passed := time.monotonic() - began) < seconds:
                delays.append(_timed_tap(seats[1], "A", screens, _shows_hint))
                delays.append(_timed_tap(table, "Undo", screens, lambda screen: not _shows_hint(screen)))
                memory.append(_megabytes(served))
            read = served.errors.stat().st_size - read_before
    slowest = quantiles(delays, n=20)[-1]
    print(f"{len(delays)} taps: median {median(delays):.0f} ms, 95th percentile {slowest:.0f} ms")
    print(f"{read / passed:.1f} frames read a second, of {median(map(len, frames)) / 1000:.0f} kB")
    print("memory at each fifth:", *(f"{memory[len(memory) * part // 5 - 1]:.0f} MB" for part in range(1, 6)))


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 120)
