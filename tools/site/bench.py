"""python -m tools.site.bench: how large and how fast the site is, in Chromium. Run it on an idle machine."""

import argparse
import gzip
import os
import signal
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from statistics import median, quantiles

import cv2
from playwright.sync_api import sync_playwright

from companion.site.building import build, packages
from companion.site.building.archives import Contents
from companion.site.reader import sights
from tests.drivers.browser import write_video
from tests.drivers.site.chromium import Chromium
from tests.drivers.site.hosting import Hosting
from vision.arrays import Image
from vision.capture.sources import Video, every_frame
from vision.synthetic.clips import FPS, Studio

_SLICE = 0.02  # seconds for which a held browser runs, and then for which it does not
_PRESS, _BETWEEN_TAPS = 0.08, 0.6  # seconds
_HOUR = 3600 * FPS
_WATCH = """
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
_HEAP = "async () => (await (await import('./referee.js')).started)._module.HEAP8.length"

Launch = Callable[[], "closing[Chromium]"]


def _megabytes(files: Contents) -> str:
    return f"{sum(len(gzip.compress(data, 6)) for data in files.values()) / 1e6:.1f} MB"


def download(launch: Launch, files: Contents) -> None:
    """It leaves the site on the device."""
    with launch() as tablet:
        asked: list[str] = []
        tablet.context.on("request", lambda request: asked.append(request.url.removeprefix(tablet.address)))
        tablet.open()
        tablet.sees("Camera ready")
        tablet.tap("Check")
        tablet.page.wait_for_function("() => navigator.serviceWorker.controller")
    first = ["index.html", *asked[: asked.index("site/reader/worker.js")]]
    to_screen = _megabytes({name: files[name] for name in first if name in files})
    print(f"Download, gzipped: {to_screen} to the first screen, and {_megabytes(files)} in all")


def second_visit(launch: Launch) -> None:
    times = []
    for _ in range(5):
        with launch() as tablet:
            time.sleep(2)  # for the browser itself to finish starting
            tablet.open()
            tablet.page.wait_for_function("() => window.readerAt", polling=500)
            times.append(tablet.run("() => [screenAt / 1000, readerAt / 1000]"))
    screens, readers = zip(*times, strict=True)
    spread = f"{min(screens):.2f} to {max(screens):.2f}"
    print(
        f"Second visit: first screen at {median(screens):.2f} s ({spread}), reader at {median(readers):.1f} s"
    )


def load(launch: Launch, path: Path) -> None:
    with launch() as tablet:
        tablet.open()
        tablet.tap("Past games")
        with tablet.page.expect_file_chooser() as choosing:
            tablet.tap("Load games")
        began = time.monotonic()
        choosing.value.set_files(path)
        tablet.page.get_by_text("Added").wait_for(timeout=0)
        print(f"Loading {path.name}: {time.monotonic() - began:.0f} s")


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


def _filmed(clip: Path | None) -> Iterator[Image]:
    """At 720p and the camera's rate. With no clip, a drawn deck is shown."""
    if clip is None:
        studio = Studio()
        yield from (image for card in ("7H", "KS", "10D", "2C") * 5 for image in studio.show([card], 1))
        return
    due = 0.0
    for frame in every_frame(Video(str(clip))):
        while frame.t >= due:
            due += 1 / FPS
            yield cv2.resize(frame.image, (1280, 720))


def frames(launch: Launch, clip: Path | None, held: bool) -> None:
    """The clip plays round and round, and one whole round of it is counted."""
    with launch() as tablet:
        count = len([None for _ in _filmed(clip)])
        write_video(tablet.camera.path, _filmed(clip))
        tablet.open()
        tablet.sees("Camera ready")
        tablet.tap("Camera")
        tablet.find("key Check a deck")
        with _half_a_core(tablet.process_group) if held else nullcontext():
            tablet.tap("Check a deck")
            began, _ = time.monotonic(), tablet.run("() => { sights.length = 0 }")
            time.sleep(count / FPS + 1)
            seen, took = tablet.run("() => sights"), time.monotonic() - began
        cards = {one.card for sight in map(sights.decode, seen) for one in sight.new}
        how = "half a core" if held else "two cores"
        print(f"Frames on {how}: {len(seen) / took:.1f} a second, and {len(cards)} different cards")
        if not held:
            referee = next(worker for worker in tablet.page.workers if worker.url.endswith("referee.js"))
            heaps = []
            for _ in range(6):
                tablet.run("(seen) => { window.sights = seen }", seen)
                tablet.run(_REPEAT_SIGHTS, _HOUR // 6)
                heaps.append(f"{referee.evaluate(_HEAP) / 1e6:.0f}")
            print(f"The referee's heap, after each ten minutes of sights: {', '.join(heaps)} MB")


def taps(launch: Launch) -> None:
    """A guess and its undo, while a card that has been played waves about in view. From the finger's lift."""
    with launch() as tablet:
        tablet.open()
        tablet.sees("Camera ready")
        tablet.set_up("dealer", ["Ann", "Bo"])
        tablet.tap("Play", "7", "Tap in card", "7H")
        tablet.film(list(Studio().show(["7H"], 0.3)))
        began, _ = time.monotonic(), tablet.run("() => { sights.length = taps.length = 0 }")
        browser, keys = (
            tablet.context.new_cdp_session(tablet.page),
            [tablet.find(f"key {key}") for key in ("9", "Undo")],
        )
        for x, y in keys * 50:
            browser.send(
                "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
            )
            time.sleep(_PRESS)
            browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            time.sleep(_BETWEEN_TAPS)
        times, rate = tablet.run("() => taps"), tablet.run("() => sights.length") / (time.monotonic() - began)
    spread = f"median {median(times):.0f} ms, 95th percentile {quantiles(times, n=20)[-1]:.0f} ms"
    print(f"{len(times)} taps, stored and drawn, at {rate:.0f} frames a second: {spread}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.site.bench", description=__doc__)
    parser.add_argument("measures", nargs="*", default=["start", "frames", "held", "taps"])
    parser.add_argument("--clip", type=Path, help="a video for the camera")
    parser.add_argument("--games", type=Path, help="a file of games to load first")
    options = parser.parse_args()
    files = build.offline_files(packages.fetch())
    with (
        tempfile.TemporaryDirectory() as scratch,
        sync_playwright() as playwright,
        closing(Hosting(Path(scratch, "host"), files)) as hosting,
    ):

        def launch() -> "closing[Chromium]":
            tablet = Chromium(playwright, Path(scratch, "tablet"), hosting.address)
            tablet.context.add_init_script(_WATCH)
            return closing(tablet)

        download(launch, files)
        if options.games:
            load(launch, options.games)
        if "start" in options.measures:
            second_visit(launch)
        if "frames" in options.measures:
            frames(launch, options.clip, held=False)
        if "held" in options.measures:
            frames(launch, options.clip, held=True)
        if "taps" in options.measures:
            taps(launch)


if __name__ == "__main__":
    main()
