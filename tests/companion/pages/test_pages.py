from dataclasses import replace

import cv2
import pytest

from companion.games import CATALOGUE
from companion.pages.toolkit.sounds import CALLS, EFFECTS, sound
from tests.helpers import ROOT
from tests.vision.drawing import other_suit_in_view
from vision.synthetic.clips import Studio, at


@pytest.mark.widgets
def test_first_launch_to_first_card_is_five_taps_with_one_picture(launch, studio):
    driver = launch("frames")
    driver.tap("dealer", "Add", "Add", "Start")
    assert "30 cm" in driver.text
    driver.tap("Play")
    driver.film(studio.show(["8C"]))
    assert str(driver.game.secret) == "8C"


def test_players_and_house_rules_are_remembered(launch):
    driver = launch()
    driver.start("dealer", ["Ann", "Bo", "Cy"])
    driver.tap("Menu", "Home", "dealer", "remove Bo", "ace", "House rules", "first_hit more", "Back", "Start")
    driver = launch()
    driver.tap("dealer", "Regulars", "+ Bo", "Back", "Start")
    assert driver.game.seats.names == ("Ann", "Cy", "Bo")
    assert (driver.game.rules.ace, driver.game.rules.first_hit) == ("low", 6)


@pytest.mark.widgets
def test_a_bad_line_up_is_explained_and_nothing_typed_is_lost(launch):
    driver = launch()
    driver.tap("dealer", "Add", "Start")
    assert "needs 2 to 12 players" in driver.text
    driver.type("Name", "x" * 41)
    driver.tap("Add")
    assert "at most 40" in driver.text and driver.app.stage.placed["field Name"].text == "x" * 41


def test_clean_titles_leave_no_rude_word(launch):
    driver = launch()
    driver.tap("Settings", "clean", "Back")
    said = driver.text
    for key in (
        "jacks",
        "How to play",
        "Back",
        "Add",
        "Add",
        "Start",
        "Tap in card",
        "2C",
        "History",
        "hand 1",
    ):
        driver.tap(key)
        said += driver.text
    assert "Beat the Dealer" in said and "piss" not in said.lower() and "fuck" not in said.lower()


def test_nonsense_in_the_stored_settings_gives_way_to_the_defaults(launch):
    journal = launch().host.journal
    for name, value in (
        ("mounting", {"mode": 7, "mirror": True}),
        ("lineup", [3, "Ann", "ann"]),
        ("rules dealer", []),
    ):
        journal.remember(name, value)
    driver = launch()
    driver.tap("dealer", "Add", "Start")
    assert driver.host.settings.mounting.mode == "shown" and driver.host.settings.mounting.mirror
    assert len(driver.game.seats.names) == 2


def test_the_camera_page_turns_the_picture_and_shows_what_is_read(launch, studio):
    driver = launch("frames")
    driver.tap("Camera", "degrees more", "mirror")
    upright = studio.frame([("QD", at())])
    driver.film([cv2.rotate(cv2.flip(upright, 1), cv2.ROTATE_90_COUNTERCLOCKWISE)] * 6)
    assert (driver.host.camera.in_use.picture == upright).all() and "Q♦" in driver.text


def test_the_deck_check_counts_read_and_missing_cards(launch, studio):
    driver = launch("frames")
    driver.tap("Camera", "Check a deck")
    for card in ("AS", "2D", "AS"):
        driver.film(studio.show([card]))
    assert "2 read, 0 slow, 50 missing" in driver.text


def test_the_deck_check_and_a_game_say_that_other_suits_are_not_supported(launch):
    driver, frames = launch("frames"), [other_suit_in_view(seed=1)] * 30
    driver.tap("Camera", "Check a deck")
    assert "Spanish, Italian and Bavarian suits are not supported" in driver.text
    driver.film(frames)
    assert "0 read" in driver.text and "This deck is not supported" in driver.text

    driver = launch("frames")
    driver.start("dealer", ["Ann", "Bo"])
    driver.film(frames)
    assert "This deck is not supported" in driver.text and not driver.game.holding


def test_a_game_says_that_a_blur_is_too_close(launch):
    from vision.sight import Advice, Sight

    driver = launch("frames")
    driver.start("dealer", ["Ann", "Bo"])
    driver.see(Sight(seen=True, advice=Advice.FURTHER))
    assert "Too close" in driver.text


def test_an_unsure_card_is_offered_as_a_tap_but_never_while_it_is_secret(launch):
    from vision.sight import Advice, Sight

    driver = launch("frames")
    driver.start("dealer", ["Ann", "Bo"])
    unsure = Sight(seen=True, advice=Advice.CLOSER, likeliest=("9C", "9S"))
    for key, offered in (("7", False), ("9", False), ("It was a second guess", True)):
        driver.tap(key)
        driver.see(unsure)
        assert "Closer" in driver.text and ("maybe 9S" in driver.keys) == offered
    driver.tap("maybe 9S")
    assert "Bo sips 3" in driver.text


def test_every_spoken_call_has_a_clip_that_loads(launch):
    import tests.drivers.widgets  # noqa: F401  (it opens the sound device)
    from companion.ui.voice import load
    from tests.tour import tour

    driver, said = launch("frames"), set()
    for _ in tour(driver, ["Ann", "Bo", "Cy"]):
        said |= set(driver.voice.said)
    assert {"read", "higher", "dealer drinks", "tens are wild"} <= said
    sounds = [sound(call) for call in (*EFFECTS, *CALLS)]
    sounds += [sound(call, kind.sounds) for kind in CATALOGUE for call in kind.own_calls]
    assert said <= {call for call, _ in sounds} and all(load(clip).length > 0.1 for _, clip in sounds)
    assert {clip for _, clip in sounds} == set(ROOT.glob("companion/**/*.ogg"))


def test_the_deck_check_finds_out_that_a_deck_is_dutch_and_that_the_next_is_not(launch):
    def deck(lettering):
        return Studio(design=replace(Studio().design, lettering=lettering))

    driver = launch("frames")
    driver.tap("Camera", "Check a deck")
    driver.film(deck("Dutch").show(["QH"]))
    assert "J♥\n✓" in driver.text
    driver.film(deck("Dutch").show(["KS"]))
    assert "V is now a queen" in driver.text and "Q♥\n✓" in driver.text and "J♥\n✓" not in driver.text

    driver = launch("frames")
    driver.start("dealer", ["Ann", "Bo"])
    driver.film(deck("Dutch").show(["QD"]))
    assert str(driver.game.secret) == "QD"
    driver.tap("Menu", "Camera", "unveil", "Check a deck")
    driver.film(deck("French").show(["KC"]))
    assert not driver.host.settings.preferences.dutch
