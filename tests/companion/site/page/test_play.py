"""Whole games in real Chromium, with a video as its camera and the static host switched off."""

import json
import random

import pytest
from PIL import Image

from companion.referee.cards import DECK, rank_text
from companion.referee.record import replay
from tests.companion.site.page.steps import first_game, save_games, wait_until_kept
from tests.drivers.browser import give_voices
from vision.synthetic.clips import Studio, at


@pytest.fixture
def offline(device, hosting):
    """A second visit, in a browser that has been closed since the first."""
    first, asked = device(), []
    first.context.on("request", lambda request: asked.append(request.url.removeprefix("blob:")))
    first.open()
    wait_until_kept(first)
    first.close()
    assert len(asked) > 20 and all(address.startswith("http://127.0.0.1:") for address in asked)
    hosting.close()
    tablet = device()
    tablet.open()
    tablet.sees("Camera ready")
    return tablet


def test_a_whole_game_of_fuck_the_dealer(offline):
    offline.start("dealer", ["Ann", "Bo"])
    lines = [{"game": "dealer", "players": ["Ann", "Bo"], "dealer": "Bo"}]

    def guess(rank):
        offline.tap(rank_text(rank))
        lines.append({"do": "guess", "rank": rank_text(rank)})

    with offline.page.expect_response("**/sounds/higher.mp3", timeout=0) as spoken:
        for turn, card in enumerate(random.Random(5).sample(DECK, 49)):
            first = card.rank if turn % 5 > 1 else (7 if card.rank != 7 else 9)
            guess(first)
            offline.sees("Show the card")
            offline.show(card)
            lines.append({"do": "card", "card": str(card)})
            if first != card.rank:
                offline.sees("HIGHER" if card.rank > first else "LOWER")
                guess(14 if card.rank > first else 2)
            offline.sees(f"{51 - turn} cards left" if turn < 48 else "does a shot")
    assert spoken.value.ok
    offline.tap("Menu", "Home", "Past games")
    expected = replay("\n".join(map(json.dumps, lines))).summary()
    assert first_game(save_games(offline)) == expected and expected["over"]


def test_hands_of_jacks_and_piss_through_to_settling_up_and_the_recap(offline):
    offline.start("jacks", ["Ann", "Bo", "Cy"])
    offline.show("10H")
    offline.sees("Who is in?")
    offline.tap("seat Ann", "seat Bo", "Confirm", "Bet 2", "Call")
    offline.sees("Show Ann's hand")
    offline.show("AC", "JS", "10D", "2S")
    offline.sees("Show Bo's hand")
    offline.show("KC", "KS", "4H", "7D")
    offline.sees("Ann wins: four aces")
    offline.tap("Pay")
    offline.sees("Ann takes 7. Bo puts in 3.")
    offline.tap("Tap in card", "3C", "seat Cy", "Confirm")
    offline.sees("Bo pays 2 to Cy")
    offline.tap("Tonight", "Share")
    offline.sees("FOR THE GROUP CHAT")
    with offline.page.expect_download() as sharing:  # Chromium on Linux has no share sheet
        offline.tap("Share")
    with Image.open(sharing.value.path()) as picture:
        assert picture.format == "PNG" and len(picture.getcolors(10**6)) > 500
    offline.run("""() => Object.assign(navigator, {
        canShare: () => true, share: async (shared) => { window.shared = shared } }) && null""")
    offline.tap("Share")
    offline.page.wait_for_function("() => window.shared")
    name, text = offline.run("() => [shared.files[0].name, shared.text]")
    assert name == "tableside-night-1.png" and "Bo pays 2 to Cy" in text


def test_the_caller_says_names_and_the_hands_wait_for_their_reveal(device):
    tablet = device()
    tablet.context.add_init_script(give_voices([{"name": "Own", "lang": "en-GB", "localService": True}]))
    tablet.open()
    tablet.set_up("jacks", ["Ann", "Bo"])
    tablet.tap("Play", "Tap in card", "7H", "seat Ann", "seat Bo", "Confirm", "All check")
    tablet.tap("slot 0", "KC", "9S", "4H", "2H", "slot 0", "AC", "AS", "4D", "4S")
    tablet.page.wait_for_function("() => spoken.some(([, words]) => words === 'Bo wins with a full house.')")
    tablet.sees("Pay Bo")


def test_cards_are_read_on_the_table_too_and_that_choice_outlasts_a_reload(tablet):
    tablet.tap("Camera", "mode")
    tablet.sees("On the table")
    tablet.page.wait_for_function("() => document.querySelector('.picture canvas')?.width > 300")
    tablet.open()
    tablet.sees("Camera ready")
    tablet.set_up("dealer", ["Ann", "Bo"])
    tablet.sees("Point the camera down")
    tablet.tap("Play", "7", "9")
    tablet.sees("Lay it face up")
    tablet.film([Studio().frame([("9C", at())])])
    tablet.sees("51 cards left")


def test_the_demo_plays_itself_and_leaves_no_game_behind(tablet):
    tablet.tap("Demo", "Fuck the Dealer")
    tablet.sees("51 cards left")
    tablet.tap("Stop the demo", "Past games")
    tablet.sees("No games yet")


def test_it_can_be_installed_and_links_to_its_source(tablet):
    wait_until_kept(tablet)
    browser = tablet.context.new_cdp_session(tablet.page)
    assert browser.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
    tablet.tap("Install", "Source and credits")
    with tablet.page.expect_download() as source:
        tablet.page.get_by_text("the source of this site").click()
    assert source.value.path().stat().st_size > 10**6


def test_money_and_initials_are_written_by_the_bundled_libraries(device):
    tablet = device()
    tablet.open()
    tablet.tap("Settings", "cents more", "locale", "Denmark", "Back")
    tablet.start("jacks", ["🇩🇰 Ørjan", "Bo"])
    tablet.sees("0,02 kr.")
    initial, name = "Ø", "🇩🇰 Ørjan"
    assert initial + name in tablet.text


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
