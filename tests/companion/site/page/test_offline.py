"""A device that has kept the site: it plays by camera with the static host off, and takes new versions."""

import json
import random
from contextlib import closing

import pytest

from companion.referee.cards import DECK, rank_text
from companion.referee.record import replay
from tests.companion.site.page.steps import (
    first_game,
    look_for_a_new_version,
    save_games,
    tap_a_turn,
    titled,
    wait_for,
)
from tests.drivers.site.chromium import Chromium
from tests.drivers.site.hosting import Hosting
from vision.synthetic.clips import Studio, at


@pytest.fixture(scope="module")
def visited(playwright, published, tmp_path_factory):
    """The folder of a device that has been to the site once, has kept it, and has played nothing."""
    (site, port), folder, asked = published, tmp_path_factory.mktemp("visited"), []
    with (
        closing(Hosting(site, port=port)) as hosting,
        closing(Chromium(playwright, folder, hosting.address)) as first,
    ):
        first.context.on("request", lambda request: asked.append(request.url.removeprefix("blob:")))
        first.open()
        first.sees("Camera off until a game starts")
        first.tap("Check")
        first.sees("ll of Tableside is on this device")
        first.until(lambda: "still needs the network" not in first.text)
    assert len(asked) > 20 and all(address.startswith("http://127.0.0.1:") for address in asked)
    assert first.faults == []
    return folder


@pytest.fixture
def tablet(visited, device):
    """On its second visit, and played by taps."""
    tablet = device(like=visited)
    tablet.open()
    return tablet


@pytest.fixture
def offline(visited, device, hosting):
    """On its second visit, with the static host switched off and the reader ready."""
    hosting.close()
    tablet = device(like=visited, reads=True)
    tablet.open()
    tablet.sees("Camera off until a game starts")
    return tablet


def test_it_plays_and_can_be_installed_with_its_host_switched_off(visited, device, hosting):
    hosting.close()
    tablet = device(like=visited)
    tablet.open()
    tablet.find("key Install")
    browser = tablet.context.new_cdp_session(tablet.page)
    assert browser.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
    tablet.start("dealer", ["Ann", "Bo"])
    tap_a_turn(tablet, "7H", 51)


def test_a_game_of_fuck_the_dealer(offline):
    offline.start("dealer", ["Ann", "Bo"])
    lines = [{"game": "dealer", "players": ["Ann", "Bo"], "dealer": "Bo"}]

    def guess(rank):
        offline.tap(rank_text(rank))
        lines.append({"do": "guess", "rank": rank_text(rank)})

    heard = []
    offline.page.on("response", lambda answer: answer.ok and heard.append(answer.url.rpartition("/")[2]))
    for turn, card in enumerate(random.Random(5).sample(DECK, 49)):
        first = card.rank if turn % 5 > 1 else (7 if card.rank != 7 else 9)
        guess(first)
        offline.sees("Show the card")
        offline.show(card)
        lines.append({"do": "card", "card": str(card)})
        if first != card.rank:
            offline.sees("HIGHER" if card.rank > first else "LOWER")
            offline.until(lambda: "higher.mp3" in heard)  # the first card is a jack
            guess(14 if card.rank > first else 2)
        offline.sees(f"{51 - turn} cards left" if turn < 48 else "does a shot")
    offline.tap("Menu", "Home", "Past games")
    expected = replay("\n".join(map(json.dumps, lines))).summary()
    assert first_game(save_games(offline)) == expected and expected["over"]


def test_hands_of_jacks_and_piss_through_to_settling_up(offline):
    offline.start("jacks", ["Ann", "Bo", "Cy"])
    offline.show("10H")
    offline.sees("Who is in?")
    offline.tap("seat Ann", "seat Bo", "Confirm", "Bet 2", "Call")
    offline.sees("Whose is the best hand?")
    offline.show("AC", "JS", "10D", "2S")
    offline.sees("Best: four aces")
    offline.show("KC", "KS", "4H", "7D")
    offline.sees("Three kings")
    offline.tap("pay Ann")
    offline.sees("Ann takes 7. Bo puts in 3.")
    offline.tap("Tap in card", "3C", "seat Cy", "Confirm")
    offline.sees("Bo pays 2 to Cy")


def test_kings_cup_to_the_fourth_king_with_no_tap(offline):
    offline.start("kings", ["Ann", "Bo", "Cy"])
    for drawn, card in enumerate("AS KH 3D 8C KS QH KD 7S".split(), 1):
        offline.show(card)
        offline.sees(f"{52 - drawn} left")
    offline.sees("Fourth king next: 1 in 44")
    offline.show("KC")
    offline.sees("Cy drinks the cup!")
    offline.tap("Menu", "Home", "Past games")
    game = first_game(save_games(offline))
    assert game["drinks"] == {"Ann": 1, "Bo": 1, "Cy": 2} and game["question_master"] == "Cy"


def test_cards_are_read_on_the_table_too_and_that_choice_outlasts_a_reload(offline):
    offline.tap("Camera", "mode")
    offline.sees("On the table")
    offline.page.wait_for_function("() => document.querySelector('.picture canvas')?.width > 300")
    offline.open()
    offline.sees("Camera off until a game starts")
    offline.set_up("dealer", ["Ann", "Bo"])
    offline.sees("Point the camera down")
    offline.tap("Play", "7", "9")
    offline.sees("Lay it face up")
    offline.film([Studio().frame([("9C", at())])])
    offline.sees("51 cards left")


def test_it_links_to_its_source(tablet):
    tablet.tap("Install", "Source and credits")
    with tablet.page.expect_download() as source:
        tablet.page.get_by_text("the source of this site").click()
    assert source.value.path().stat().st_size > 10**6


def test_a_new_version_waits_for_the_game_to_end_even_through_a_reload(tablet, hosting, site_files):
    tablet.start("dealer", ["Ann", "Bo"])
    tap_a_turn(tablet, "7H", 51)
    hosting.publish(titled(site_files, "Newer"))
    assert look_for_a_new_version(tablet) == "activated"
    hosting.close()
    tap_a_turn(tablet, "8H", 50)
    tablet.open()
    tap_a_turn(tablet, "9H", 49)
    assert tablet.page.title() == "Tableside"
    tablet.tap("Menu", "End early", "End the game")
    tablet.find("key Play again")
    tablet.open()
    tablet.page.wait_for_function("() => document.title === 'Newer'")
    tablet.tap("Menu", "Home", "Past games")
    assert first_game(save_games(tablet))["cards_left"] == 49
    assert sum(name.startswith("tableside ") for name in tablet.run("() => caches.keys()")) == 1


def test_a_new_version_that_arrives_damaged_is_never_used(tablet, hosting, site_files):
    tablet.find("key dealer")
    hosting.publish({**site_files, "site/page/main.js": b"// newer"})
    (hosting.folder / "site/page/main.js").write_text("// damaged")
    assert look_for_a_new_version(tablet) == "redundant"
    tablet.open()
    tablet.find("key dealer")


def test_a_version_that_cannot_start_gives_way_to_the_old_one_and_then_to_a_good_one(
    tablet, hosting, site_files
):
    tablet.start("dealer", ["Ann", "Bo"])
    tap_a_turn(tablet, "7H", 51)
    hosting.publish({**site_files, "index.html": site_files["index.html"][:300]})
    assert look_for_a_new_version(tablet) == "redundant"
    hosting.publish({**titled(site_files, "Broken"), "site/page/main.js": b"export function play( {"})
    assert look_for_a_new_version(tablet) == "activated"
    tablet.tap("Menu", "End early", "End the game")
    tablet.find("key Play again")
    titles = []
    tablet.context.expose_function("opened", lambda title: titles.append(title))
    tablet.context.add_init_script("addEventListener('DOMContentLoaded', () => opened(document.title))")
    tablet.open()
    wait_for(tablet, lambda: titles == ["Tableside", "Broken", "Tableside"])
    tablet.tap("Menu", "Home")
    hosting.publish(titled(site_files, "Newer"))
    assert look_for_a_new_version(tablet) == "activated"
    tablet.open()
    wait_for(tablet, lambda: titles[3:] == ["Tableside", "Newer"])
    tablet.tap("Menu", "Home", "Past games")
    assert first_game(save_games(tablet))["cards_left"] == 51


FROM_A_NEWER_VERSION = """async () => {
    const result = (request) => new Promise((done) => { request.onsuccess = () => done(request.result) });
    const database = await result(indexedDB.open("tableside"));
    const files = database.transaction("files", "readwrite").objectStore("files");
    const block = await result(files.get(["journal.sqlite3", 0]));
    block[63] = 99; // SQLite's user_version
    await result(files.put(block, ["journal.sqlite3", 0]));
    await new Promise((done) => { files.transaction.oncomplete = done });
}"""
HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
    return new Promise((done) => setTimeout(done, 2000)); // an update would begin after one second
}"""


def test_a_game_that_is_not_saved_outlasts_an_update_and_a_second_tab_and_closing_asks(
    tablet, hosting, site_files
):
    tablet.find("key dealer")
    tablet.go_to(hosting.address + "credits.html")
    tablet.run(FROM_A_NEWER_VERSION)
    tablet.open()
    tablet.sees("Not saving")
    tablet.start("dealer", ["Ann", "Bo"])
    tablet.tap("Menu", "End early", "End the game", "Menu", "Home")
    tablet.find("key dealer")
    asked = []
    tablet.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    hosting.publish(titled(site_files, "Newer"))
    assert look_for_a_new_version(tablet) == "activated"
    tablet.run("() => new BroadcastChannel('tableside').postMessage('opened')")  # as a second tab does
    tablet.run(HIDE)
    assert not asked
    tablet.page.close(run_before_unload=True)
    wait_for(tablet, lambda: asked == ["beforeunload"])
    tablet.tap("Tonight")
    tablet.sees("Tonight: 1 game")
