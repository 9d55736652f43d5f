"""The reader in Chromium: it sees what the desktop sees, and starts again whatever stops it."""

import json

import numpy as np
import pytest

from tests.drivers.site.site_reader import SiteReader
from vision.sight import Mode
from vision.synthetic.clips import FPS, Studio, at
from vision.watcher import Watcher

# The page's clock is the test's, so that nothing waits for a pause or for the reader's patience to end.
LISTEN = """async () => {
    const { Reader } = await import("./site/reader/reader.js");
    const heard = [];
    let wake = () => {};
    const note = (kind) => (value) => { heard.push([kind, value]); wake(); };
    window.shares = [];
    window.next = async () => {
        if (!heard.length) await new Promise((resolve) => { wake = resolve; });
        return heard.shift();
    };
    window.heard = heard;
    window.reader = new Reader({
        progress: (share) => shares.push(share),
        ready: note("ready"), sight: note("sight"), fault: note("fault"),
    });
    const blank = await createImageBitmap(new ImageData(64, 48));
    window.see = (mode = "shown", source = blank) => reader.see(source, { mode, dutch: false });
    reader.start();
}"""
READY = ["ready", ["7H"]]
SAYS_READY = 'postMessage({ kind: "ready", selfTest: ["7H"] });'


@pytest.fixture(scope="module")
def reader(server, chromium):
    return SiteReader(chromium, server)


def arrivals(sights):
    return [(number, seen.card) for number, sight in enumerate(sights) for seen in sight.new]


def assert_sees_what_the_desktop_sees(reader, frames, mode, cards):
    desktop = Watcher(mode)
    theirs = [desktop.see(frame, number / FPS) for number, frame in enumerate(frames)]
    ours = [reader.see(frame, number / FPS, mode) for number, frame in enumerate(frames)]
    assert [card for _, card in arrivals(ours)] == [card for _, card in arrivals(theirs)] == cards
    assert [n for n, _ in arrivals(ours)] == pytest.approx([n for n, _ in arrivals(theirs)], abs=1)
    assert ours[-1].mode is mode
    return ours


def test_it_reads_a_drawn_card_as_it_starts(reader):
    assert reader.self_test == ["7H"]


def test_cards_that_are_held_up(reader):
    studio = Studio(7, busy=True)
    frames = [frame for card in ("QH", "10C") for frame in (*studio.empty(0.2), *studio.show([card], 0.7))]
    assert_sees_what_the_desktop_sees(reader, frames, Mode.SHOWN, ["QH", "10C"])


def test_a_card_that_is_dealt_beside_one_that_lay_there(reader):
    studio, lying = Studio(3), [("4S", at(-0.4, 0, 0.5))]
    frames = [*(studio.frame(lying) for _ in range(4)), *studio.deal(lying, ("KD", at(0.3, 0, 0.5)))]
    sights = assert_sees_what_the_desktop_sees(reader, frames, Mode.TABLE, ["KD"])
    assert [seen.card for seen in sights[-1].lying] == ["4S"]


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("size", [(1, 1), (2, 2), (5, 300), (333, 187), (2160, 3840)])
def test_a_frame_of_any_size(reader, mode, size):
    assert reader.see(np.full((*size, 3), 90, np.uint8), 0, mode).light == 90
    assert sum(reader.cost["heaps"].values()) < 150 * 2**20


class Listening:
    def __init__(self, server, chromium):
        self.page, self._server = chromium.new_page(), server
        self.page.clock.install(time=0)
        self.page.clock.pause_at(1)
        self.page.goto(server.address)
        self.do = self.page.evaluate

    def start(self, worker=None):
        """`worker` is a script to run in place of the real one."""
        if worker is not None:
            self._server.extras["site/reader/worker.js"] = worker.encode()
        self.do(LISTEN)

    def next(self):
        return self.do("next()")

    def wait(self, seconds):
        self.page.clock.run_for(round(seconds * 1000))


@pytest.fixture
def page(server, chromium):
    usual, listening = dict(server.extras), Listening(server, chromium)
    yield listening
    listening.page.close()
    server.extras = usual


def test_it_gets_over_a_broken_download_and_then_a_crash(page, server, reader_site):
    server.extras["reader.xz"] = (reader_site / "reader.xz").read_bytes()[:-1]
    page.start()
    assert page.next() == ["fault", "download"]
    del server.extras["reader.xz"]
    page.do("shares.length = 0")
    page.wait(1)
    assert page.next() == READY
    shares = page.do("shares")
    assert shares == sorted(set(shares)) and shares[-1] == 1

    page.do("see()")
    view = json.loads(page.next()[1])["view"]
    page.do("see('no such mode')")
    assert page.next() == ["fault", "crashed"] and page.do("reader.busy")
    page.wait(1)
    assert page.next() == READY
    page.do("see()")
    assert json.loads(page.next()[1])["view"] > view  # or the referee would mix old arrivals with new


def test_a_script_that_did_not_arrive_is_a_broken_download(page):
    page.start('import "./missing.js";')
    assert page.next() == ["fault", "download"]


@pytest.mark.parametrize("end", ["close()", "for (;;);"], ids=["dies", "hangs"])
def test_a_worker_that_falls_silent_is_replaced(page, end):
    page.start(f"{SAYS_READY} onmessage = () => {{ {end} }};")
    assert page.next() == READY
    page.wait(60)  # it may be idle for as long as it likes
    page.do("see()")
    page.wait(14)
    assert page.do("heard") == []
    page.wait(3)
    assert page.do("heard.shift()") == ["fault", "crashed"]
    assert page.next() == READY and not page.do("reader.busy")


def test_each_failure_in_a_row_waits_longer(page):
    page.start('postMessage({ kind: "fault", cause: "crashed" });')
    for pause in (0.5, 1, 2, 4, 8, 16, 30, 30):
        assert page.next() == ["fault", "crashed"]
        page.wait(pause - 0.1)
        assert page.do("reader.worker === null")
        page.wait(0.1)


def test_a_video_with_no_picture_yet_is_no_fault(page):
    page.start(SAYS_READY)
    assert page.next() == READY
    page.do("see('shown', document.createElement('video'))")
    assert page.do("[reader.busy, heard]") == [False, []]
