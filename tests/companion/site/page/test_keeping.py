"""Nothing is lost: to a dead battery, a second tab, storage that fails, an update or a move."""

import json
import sys

import pytest

from tests.companion.site.page.steps import load_games, save_games, tap_a_turn
from tests.devices import unbundled
from tests.drivers.site.kills import kills
from tests.helpers import RECORDS


def referee_of(tablet):
    return next(worker for worker in tablet.page.workers if worker.url.endswith("referee.js"))


@pytest.mark.skipif(sys.platform == "win32", reason="it kills by process group")
def test_killing_the_browser_loses_no_tap_that_was_shown(playwright, hosting, tmp_path):
    done = list(kills(playwright, tmp_path / "tablet", hosting.address, count=3, seed=1))
    assert all(0 <= kill.kept - kill.shown <= 1 for kill in done) and done[-1].shown > 2


def test_a_result_waits_for_the_store(tablet):
    tablet.start("dealer", ["Ann", "Bo"])
    tablet.sees("52 cards left")
    referee = referee_of(tablet)
    # Only a write is held up. The worker also reads on a timer, and would stop there before the tap came.
    referee.evaluate("""() => {
        const [begin, post] = [IDBDatabase.prototype.transaction, postMessage];
        Object.assign(self, { isStoring: false, released: false, told: "" });
        IDBDatabase.prototype.transaction = function (...how) {
            if (how[1] === "readwrite") {
                const files = begin.apply(this, how).objectStore("files");
                const hold = () => { if (!released) files.get("listing").onsuccess = hold };
                hold();
                isStoring = true;
            }
            return begin.apply(this, how);
        };
        self.postMessage = (message, ...rest) => {
            told += JSON.stringify(message);
            post(message, ...rest);
        };
    }""")
    tablet.tap("7")
    tablet.until(lambda: referee.evaluate("isStoring"))
    assert "guessed" not in referee.evaluate("told")
    referee.evaluate("() => { released = true }")
    tablet.sees("guessed 7")
    assert "guessed" in referee.evaluate("told")


@pytest.mark.parametrize("is_told", [True, False], ids=["told", "asleep as the other opened"])
def test_a_second_tab_takes_the_game_over_and_the_first_cannot_fork_it(device, is_told):
    tablet = device()
    if not is_told:
        tablet.context.add_init_script("BroadcastChannel.prototype.postMessage = () => {}")
    tablet.open()
    tablet.start("dealer", ["Ann", "Bo"])
    tap_a_turn(tablet, "7H", 51)
    first, tablet.page = tablet.page, tablet.context.new_page()
    tablet.open()
    tap_a_turn(tablet, "8H", 50)
    tablet.page = first
    if not is_told:
        tablet.tap("2")
    tablet.sees("open in another tab")
    with first.expect_navigation():
        tablet.page.get_by_role("button", name="Play here instead").tap()
    tablet.sees("50 cards left")
    assert "guessed" not in tablet.text


def test_storage_that_is_full_is_said_and_catches_up_and_storage_that_is_emptied_is_filled_again(tablet):
    tablet.start("dealer", ["Ann", "Bo"])
    tablet.sees("52 cards left")
    referee_of(tablet).evaluate("""() => {
        const put = IDBObjectStore.prototype.put;
        let puts = 0;
        IDBObjectStore.prototype.put = function (...entry) {
            if (!self.hasRoom && puts++ % 2) throw new DOMException("", "QuotaExceededError");
            return put.apply(this, entry);
        };
    }""")
    tap_a_turn(tablet, "7H", 51)
    tablet.sees("Not saving: this browser's storage is full")
    referee_of(tablet).evaluate("() => { self.hasRoom = true }")
    tablet.page.wait_for_function("() => !document.body.textContent.includes('Not saving')")
    tablet.open()
    tablet.sees("51 cards left")

    origin = tablet.run("() => location.origin")
    emptying = {"origin": origin, "storageTypes": "indexeddb"}
    tablet.context.new_cdp_session(tablet.page).send("Storage.clearDataForOrigin", emptying)
    tap_a_turn(tablet, "8H", 50)
    tablet.open()
    tablet.sees("50 cards left")


IS_STORED = """async () => {
    const result = (request) => new Promise((done) => { request.onsuccess = () => done(request.result) });
    if (!(await indexedDB.databases()).length) return false;
    const database = await result(indexedDB.open("tableside"));
    const listing = await result(database.transaction("files").objectStore("files").get("listing"));
    database.close();
    return Boolean(listing);
}"""


def test_storage_that_is_emptied_while_nobody_plays_is_filled_again(tablet):
    tablet.start("dealer", ["Ann", "Bo"])
    tap_a_turn(tablet, "7H", 51)
    emptying = {"origin": tablet.run("() => location.origin"), "storageTypes": "indexeddb"}
    tablet.context.new_cdp_session(tablet.page).send("Storage.clearDataForOrigin", emptying)
    tablet.until(lambda: tablet.run(IS_STORED))
    tablet.run(
        "() => new Promise((done) => { indexedDB.deleteDatabase('tableside').onsuccess = () => done() })"
    )
    tablet.until(lambda: tablet.run(IS_STORED))
    tablet.open()
    tablet.sees("51 cards left")


STORED_BYTES = """async () => {
    const result = (request) => new Promise((done) => { request.onsuccess = () => done(request.result) });
    const database = await result(indexedDB.open("tableside"));
    const stored = await result(database.transaction("files").objectStore("files").getAll());
    const blocks = stored.filter((block) => block instanceof Uint8Array);
    return blocks.flatMap((block) => [...block]);
}"""


def test_a_name_that_is_forgotten_is_in_no_stored_block(tablet):
    tablet.start("dealer", ["Zenobia", "Bo"])
    tap_a_turn(tablet, "7H", 51)
    assert b"Zenobia" in unbundled(bytes(tablet.run(STORED_BYTES)))
    tablet.tap("Menu", "Home", "Past games", "Delete", "Forget a person", "forget Zenobia", "Forget", "Done")
    stored = unbundled(bytes(tablet.run(STORED_BYTES)))
    assert b"Zenobia" not in stored and b"Someone" in stored


def test_a_version_that_cannot_show_its_first_screen_stores_nothing(device, hosting, site_files):
    stage = site_files["web/page/stage.js"] + b"Stage.prototype.show = () => { throw new Error('no stage') };"
    hosting.publish({**site_files, "web/page/stage.js": stage})
    tablet = device()
    tablet.open()
    tablet.sees("This version of Tableside cannot start")
    tablet.page.wait_for_timeout(1000)  # ten of the referee's polls
    assert not tablet.run(IS_STORED) and set(tablet.faults) == {"no stage"}
    tablet.faults.clear()


def test_a_browser_that_keeps_nothing_says_so_and_still_plays(device, tmp_path):
    profile = tmp_path / "tablet/profile/Default"
    profile.mkdir(parents=True)
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (profile / "Preferences").write_text(json.dumps(blocked))
    tablet = device()
    tablet.open()
    tablet.sees("Not saving: this browser keeps nothing for this site")
    tablet.start("dealer", ["Ann", "Bo"])
    tap_a_turn(tablet, "7H", 51)


@pytest.mark.parametrize("name", ["journal-1-nights.sqlite3", "journal-2.sqlite3", "journal-3.sqlite3"])
def test_a_released_journal_goes_into_the_browser_and_back_to_a_desktop_whole(tablet, run, tmp_path, name):
    tablet.tap("Past games")
    load_games(tablet, RECORDS / "dealer-1.expected.json")
    tablet.sees("Nothing was loaded")
    tablet.tap("Done")
    load_games(tablet, RECORDS / name)
    assert run("load", RECORDS / name, "--data", tmp_path / "desktop")[0] == 0
    games = run("history", "--json", "--data", tmp_path / "desktop")[1].splitlines()
    tablet.sees(f"Add {len(games)} games?")
    tablet.tap("Load")
    tablet.sees(f"Added {len(games)} games")
    tablet.open()
    tablet.tap("Past games")
    load_games(tablet, RECORDS / name)
    tablet.sees("Nothing new")
    tablet.tap("Done")
    assert run("load", save_games(tablet), "--data", tmp_path / "by browser")[0] == 0
    run("save", tmp_path / "direct.zip", "--data", tmp_path / "desktop")  # both stop before a live secret
    run("load", tmp_path / "direct.zip", "--data", tmp_path / "direct")
    for command in ("history", "recap"):
        direct = run(command, "--json", "--data", tmp_path / "direct")
        assert direct[0] == 0 and run(command, "--json", "--data", tmp_path / "by browser") == direct
