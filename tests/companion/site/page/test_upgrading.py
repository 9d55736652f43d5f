"""A journal that a release left in the browser's storage opens whole."""

import sys
from contextlib import closing
from functools import partial

import pytest

from tests.companion.site.page.steps import save_games
from tests.drivers.site.chromium import Chromium
from tests.helpers import RECORDS

RELEASED = ["journal-1-nights.sqlite3", "journal-2.sqlite3", "journal-3.sqlite3"]
# As 0.2.0 stored its folder.
STORE = """async (bytes) => {
    const opening = indexedDB.open("tableside", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    await new Promise((done) => { opening.onsuccess = done });
    const transaction = opening.result.transaction("files", "readwrite", { durability: "strict" });
    const files = transaction.objectStore("files");
    files.clear();
    for (let block = 0; block * 16384 < bytes.length; block++) {
        const data = new Uint8Array(bytes.slice(block * 16384, (block + 1) * 16384));
        files.put(data, ["journal.sqlite3", block]);
    }
    const sizes = { "journal.sqlite3": bytes.length, "journal.lock": 0 };
    files.put({ revision: "1,2,3,4", sizes }, "listing");
    await new Promise((done) => { transaction.oncomplete = done });
    opening.result.close();
}"""
# The upgrade reaches the storage in one transaction. This holds it open after so many of its writes.
STOP_AFTER = """(writes) => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...entry) {
        if (writes-- === 0) {
            console.log("stopped");
            for (;;);
        }
        return put.apply(this, entry);
    };
}"""


def leave(tablet, name):
    tablet.go_to(f"{tablet.address}contents.json")
    tablet.run(STORE, list((RECORDS / name).read_bytes()))


def answer_with(script, route, _request):
    route.fulfill(body=script, content_type="text/javascript")


def assert_is_whole(tablet, name, run, folder):
    """Its save has all that a desktop's save of the same journal has, and no more."""
    tablet.open()
    tablet.tap("Past games")
    assert "amaged" not in tablet.text
    run("load", RECORDS / name, "--data", folder / "direct")
    run("save", folder / "direct.zip", "--data", folder / "direct")
    run("load", folder / "direct.zip", "--data", folder / "expected")
    run("load", save_games(tablet), "--data", folder / "found")
    for command in (["history"], ["recap"], ["recap", "--night", 2]):
        expected = run(*command, "--json", "--data", folder / "expected")
        assert expected[0] == 0 and run(*command, "--json", "--data", folder / "found") == expected


def test_a_journal_of_each_released_format_opens_whole(device, run, tmp_path):
    tablet = device()
    for name in RELEASED:
        leave(tablet, name)
        assert_is_whole(tablet, name, run, tmp_path / name)


@pytest.mark.skipif(sys.platform == "win32", reason="it kills by process group")
def test_an_upgrade_that_is_killed_as_it_is_stored_is_made_again(playwright, hosting, run, tmp_path):
    def launch():
        return closing(Chromium(playwright, tmp_path / "tablet", hosting.address, reads=False))

    with launch() as tablet:
        leave(tablet, RELEASED[-1])
    referee = (hosting.folder / "site/page/referee.js").read_text(encoding="utf-8")
    for writes in (1, 5, 8):  # in the new journal, in the old one's copy, and before the listing
        with launch() as tablet:
            stopping = f"({STOP_AFTER})({writes});\n{referee}"
            tablet.context.route("**/referee.js", partial(answer_with, stopping))
            with tablet.page.expect_console_message(lambda said: said.text == "stopped", timeout=120_000):
                tablet.open()
            tablet.kill()
    with launch() as tablet:
        assert_is_whole(tablet, RELEASED[-1], run, tmp_path)
