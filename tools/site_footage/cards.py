"""The cards that the browser reads and its time for a frame, beside the desktop's cards and a YOLO11n's time.

Both readers get the same pixels. A frame's time is all that the worker spends on it, taking the pixels too.
"""

import gzip
from contextlib import suppress
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from companion.site.building.packages import fetch
from tests.drivers.site.site_reader import SiteReader, heaps_in_words
from tools.site_footage.clips import Clip
from vision.reading.backends import MODELS
from vision.watcher import Watcher

_PASSES = 5  # of the stock network, before each clip
_WORKERS = "DedicatedWorker"  # Chromium's name for their threads


class _Row(NamedTuple):
    ms: float
    stock_ms: float
    right: bool


def _workers_ms(reader: SiteReader) -> float:
    """The processor time that the page's workers have used so far. It needs Linux."""
    session, nanoseconds = reader.browser.new_browser_cdp_session(), 0
    for process in session.send("SystemInfo.getProcessInfo")["processInfo"]:
        for thread in Path(f"/proc/{process['id']}/task").glob("*"):
            with suppress(OSError):  # it has just ended
                if (thread / "comm").read_text().startswith(_WORKERS):
                    nanoseconds += int((thread / "schedstat").read_text().split()[0])
    session.detach()
    return nanoseconds / 1e6


def _load_stock(reader: SiteReader) -> None:
    published, wasm = fetch().node_modules / "onnxruntime-web" / "dist", "ort-wasm-simd-threaded.wasm"
    reader.server.extras |= {
        "stock.js": Path(__file__).with_name("stock.js").read_bytes(),
        "ort.js": (published / "ort.wasm.bundle.min.mjs").read_bytes(),
        wasm: (published / wasm).read_bytes(),
        "stock.onnx": gzip.decompress((MODELS / "stock-yolo11n.onnx.gz").read_bytes()),
    }
    reader.call("timeStock", _PASSES)  # the first are slow, while the browser compiles


def _compare_clip(reader: SiteReader, clip: Clip, short_side: int, by_processor: bool) -> _Row:
    def used() -> float:
        return _workers_ms(reader) if by_processor else 0

    label, mode = clip.label, clip.label["mode"]
    reader.forget()
    at_first, stock_times, after_stock = used(), reader.call("timeStock", _PASSES), used()
    desktop, read, on_desktop, times = Watcher(mode), set[str](), set[str](), []
    for frame, t in clip.frames(short_side):
        on_desktop |= {sighting.card for sighting in desktop.see(frame, t).new}
        read |= {sighting.card for sighting in reader.see(frame, t, mode).new}
        times.append(reader.cost["ms"])
    ms = (used() - after_stock if by_processor else sum(times)) / len(times)
    stock_ms = (after_stock - at_first if by_processor else sum(stock_times)) / _PASSES

    lying = set(label["at_start"] if mode == "table" else ())
    wanted = set(label["cards"]) - lying
    failures = {
        "wrong": read - {*label["cards"], *label["at_start"], *label["optional"]},
        "only on the desktop": on_desktop - read,
        "only in the browser": read - on_desktop,
    }
    notes = failures | {"missed": wanted - read, "lying": read & lying}
    words = "; ".join(f"{name}: {' '.join(sorted(cards))}" for name, cards in notes.items() if cards)
    score = f"{len(wanted & read)}/{len(wanted)}"
    print(f"{clip.path.name:22}{score:>6}{ms:7.1f} ms{stock_ms / ms:6.1f}x  {words}", flush=True)
    return _Row(ms, stock_ms, not any(failures.values()))


def compare(reader: SiteReader, clips: list[Clip], short_side: int, by_processor: bool) -> bool:
    """Prints a row for each clip, and says whether all the cards were right."""
    _load_stock(reader)
    rows = [_compare_clip(reader, clip, short_side, by_processor) for clip in clips]
    if moving := [row for row, clip in zip(rows, clips, strict=True) if not clip.label.get("still")]:
        ms, stock = geometric_mean(row.ms for row in moving), geometric_mean(row.stock_ms for row in moving)
        print(
            f"Where things move: {ms:.1f} ms, against YOLO11n's {stock:.0f}. {stock / ms:.1f} times as fast"
        )
    print(f"Heaps: {heaps_in_words(reader.cost['heaps'])}")
    return all(row.right for row in rows)
