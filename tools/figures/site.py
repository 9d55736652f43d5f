"""The built site in Chromium: its speed, its memory, and what a kill loses."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from itertools import islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Playwright, sync_playwright

from companion.site.building import build, packages
from companion.site.building.archives import Contents
from companion.site.reader import sights
from tests.drivers.browser import write_video
from tests.drivers.site.chromium import Chromium
from tests.drivers.site.hosting import Hosting
from tests.drivers.site.kills import kills
from tests.drivers.site.relay import OWN_SERVERS
from tools.figures import site_reader
from tools.figures.material import Label, as_a_camera, labels
from tools.figures.run import SHARED, Run, Table, delays
from vision.synthetic.clips import FPS, Studio

_SLICE = 0.02  # seconds for which a held browser runs, and then for which it does not
_PRESS, _BETWEEN_TAPS = 0.08, 0.6  # seconds
_DECK = "deck-shown.mp4"
WATCH = """
window.sights = [];
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, ...rest) {
    if (message.verb === "open") window.referee = this;
    if (message.verb === "reader ready") window.readerAt ??= performance.now();
    if (message.verb === "sight") sights.push(message.data);
    post.call(this, message, ...rest);
};
const drawn = (then) => requestAnimationFrame(() => setTimeout(then));
const guessed = () => document.body.textContent.includes("guessed");
let tap = null;
window.taps = [];
addEventListener("click", (event) => { tap = { at: event.timeStamp, guessed: guessed() } }, true);
new MutationObserver(() => {
    const hasKeys = !window.screenAt && document.querySelector("button");
    if (hasKeys) drawn(() => { window.screenAt ??= performance.now() });
    if (!tap || tap.guessed === guessed()) return;
    const { at } = tap;
    tap = null;
    drawn(() => taps.push(performance.now() - at));
}).observe(document, { childList: true, subtree: true });
"""
_REPEAT_SIGHTS = """async (count) => {
    const seen = sights.splice(0);
    for (let sent = 0; sent < count; sent++) {
        referee.postMessage({ verb: "sight", data: seen[sent % seen.length] });
    }
    const answered = new Promise((done) => referee.addEventListener("message", ({ data }) => {
        if (data.event === "scene" && JSON.parse(data.json).scene.size[0] < 500) done();
    }));
    referee.postMessage({ verb: "size", data: { width: 480, height: 800 } });
    await answered;
    referee.postMessage({ verb: "size", data: { width: innerWidth, height: innerHeight } });
}"""
HEAP = "async () => (await (await import('./referee.js')).started)._module.HEAP8.length"


class _Site(NamedTuple):
    playwright: Playwright
    folder: Path  # of the one tablet, which keeps the site from visit to visit
    address: str
    files: Contents

    def launch(self) -> "closing[Chromium]":
        tablet = Chromium(self.playwright, self.folder, self.address)
        tablet.context.add_init_script(WATCH)
        return closing(tablet)


@contextmanager
def _hosted(run: Run) -> Iterator[_Site]:
    files = build.site_files(packages.fetch(), OWN_SERVERS)
    with sync_playwright() as playwright, closing(Hosting(run.scratch / "host", files)) as hosting:
        yield _Site(playwright, run.scratch / "tablet", hosting.address, files)


def _first_visit(site: _Site) -> None:
    """Leaves the site on the tablet."""
    with site.launch() as tablet:
        tablet.open()
        tablet.page.wait_for_function("() => navigator.serviceWorker.controller")


def _later_visits(site: _Site, visits: int) -> str:
    times = []
    for _ in range(visits):
        with site.launch() as tablet:
            time.sleep(2)  # for the browser itself to finish starting
            tablet.open()
            tablet.page.wait_for_function("() => window.readerAt", polling=500)
            times.append(tablet.run("() => [screenAt / 1000, readerAt / 1000]"))
    screen, reader = map(median, zip(*times, strict=True))
    return f"The first screen at {screen:.1f} s, and the reader at {reader:.1f} s (medians of {visits})"


def _processes(group: int) -> Iterator[Path]:
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.getpgid(int(process.name)) == group:
                yield process


@contextmanager
def _half_a_core(group: int) -> Iterator[None]:
    """All of the browser is put on one core, and stopped for half of the time. Linux only."""
    for thread in [thread for process in _processes(group) for thread in process.glob("task/*")]:
        with suppress(OSError):
            os.sched_setaffinity(int(thread.name), {0})
    done = threading.Event()

    def hold() -> None:
        while not done.wait(_SLICE):
            os.killpg(group, signal.SIGSTOP)
            time.sleep(_SLICE)
            os.killpg(group, signal.SIGCONT)

    holder = threading.Thread(target=hold)
    holder.start()
    try:
        yield
    finally:
        done.set()
        holder.join()


def _showings() -> list[Label]:
    (shown,) = (label["shown"] for label in labels("clips") if label["file"] == _DECK)
    return list(shown)


def _check_a_deck(tablet: Chromium, cards: int, is_held: bool = False) -> tuple[list[str], float]:
    """Shows the first cards of a deck, once round. Gives the reader's reports, and the seconds they took."""
    shown = _showings()
    seconds = shown[cards]["steady_at"] - shown[0]["steady_at"]
    frames = islice(as_a_camera(SHARED / "clips" / _DECK), round(seconds * FPS))
    write_video(tablet.camera.path, (frame.image for frame in frames))
    tablet.open()
    tablet.sees("Camera off until a game starts")
    tablet.tap("Camera")
    tablet.find("key Check a deck")
    with _half_a_core(tablet.process_group) if is_held else nullcontext():
        tablet.tap("Check a deck")
        began, _ = time.monotonic(), tablet.run("() => { sights.length = 0 }")
        time.sleep(seconds + 1)
        return tablet.run("() => sights"), time.monotonic() - began


def _frames_read(site: _Site, cards: int, is_held: bool) -> str:
    with site.launch() as tablet:
        seen, took = _check_a_deck(tablet, cards, is_held)
    read = {one.card for sight in map(sights.decode, seen) for one in sight.new}
    # The video ends as the next card comes into view.
    *shown, glimpsed = (showing["cards"][0] for showing in _showings()[: cards + 1])
    right, wrong = len(read.intersection(shown)), len(read - {*shown, glimpsed})
    return f"{len(seen) / took:.1f} a second. It read {right} of {cards} cards, and {wrong} wrong"


def _taps(site: _Site, guesses: int) -> str:
    """Taps a guess and its undo, while a card that has been played waves about in view."""
    with site.launch() as tablet:
        tablet.open()
        tablet.sees("Camera off until a game starts")
        tablet.start("dealer", ["Ann", "Bo"])
        tablet.tap("7", "Tap in card", "7H")
        tablet.film(Studio().show(["7H"], 0.3))
        browser = tablet.context.new_cdp_session(tablet.page)
        keys = [tablet.find(f"key {key}") for key in ("9", "Undo")]
        tablet.run("() => { sights.length = taps.length = 0 }")
        for x, y in keys * guesses:
            for kind, points, pause in (("Start", [{"x": x, "y": y}], _PRESS), ("End", [], _BETWEEN_TAPS)):
                browser.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
                time.sleep(pause)
        assert tablet.run("() => sights.length"), "the camera was not read"
        return delays(tablet.run("() => taps"))


def speed(run: Run) -> Table:
    cards = run.size(16, 3)
    with _hosted(run) as site:
        _first_visit(site)
        rows = [
            ("A later visit", _later_visits(site, run.size(3, 1))),
            ("Frames read", _frames_read(site, cards, is_held=False)),
            ("Frames read on half of one core", _frames_read(site, cards, is_held=True)),
            ("A tap while the camera reads", _taps(site, run.size(30, 2))),
        ]
    return Table(("Measure", "Result"), rows)


def memory(run: Run) -> Table:
    stretch = run.size(600 * FPS, FPS)  # ten minutes of frames
    heaps = site_reader.heaps(run, stretch, stretches=3)
    with _hosted(run) as site, site.launch() as tablet:
        seen, _ = _check_a_deck(tablet, run.size(26, 3))
        referee = next(worker for worker in tablet.page.workers if worker.url.endswith("referee.js"))
        for _ in range(6):
            tablet.run("(seen) => { window.sights = seen }", seen)
            tablet.run(_REPEAT_SIGHTS, stretch)
            heaps.setdefault("The referee's", []).append(referee.evaluate(HEAP))
    rows = [(name, ", ".join(f"{size / 1e6:.0f}" for size in sizes)) for name, sizes in heaps.items()]
    return Table(("WebAssembly heap", "MB after each ten minutes"), rows)


def killed(run: Run) -> Table:
    with _hosted(run) as site:
        done = list(kills(site.playwright, site.folder, site.address, run.size(50, 2), seed=1))
    lost, ahead = sum(one.kept < one.shown for one in done), sum(one.kept > one.shown for one in done)
    heading = ("Kills", "Lost a tap that had been shown", "Kept a tap that had not been shown yet")
    return Table(heading, [(len(done), lost, ahead)])
