from itertools import islice

import numpy as np
import pytest

from companion.session.session import Session
from tests.helpers import record
from vision.capture.sources import Video, every_frame
from vision.synthetic.clips import HELD, Studio, at

PLAYERS = ["Ann", "Bo", "Cy"]


@pytest.fixture
def table(launch):
    driver = launch("frames")
    driver.start("dealer", PLAYERS)
    return driver


def drinks(driver):
    return list(driver.game.summary()["drinks"].values())


def flipped_last(lines):
    """The order under a camera that looks down: a turn's guesses, and then its card."""
    guesses, card = [], None
    for line in lines:
        if line["do"] == "guess":
            guesses.append(line)
        else:
            card = line
        if card and guesses and (len(guesses) == 2 or guesses[0]["rank"] == card["card"][:-1]):
            yield from (*guesses, card)
            guesses, card = [], None


def play_record(driver, show, order=list):
    header, lines, expected = record("dealer-deck-shown")
    driver.start("dealer", header["players"], header["dealer"])
    for line in order(lines):
        if line["do"] == "guess":
            driver.tap(line["rank"])
            if "again to mean it" in driver.text:
                driver.tap(line["rank"])
            if driver.game.changed_from:  # the record has both guesses before the card
                driver.tap("It was a second guess")
        else:
            frames = list(show(line["card"]))
            if not driver.game.turns:  # the first card must be held
                frames[-6:-6] = [frames[-6]] * 15
            driver.film(frames)
    assert driver.game.summary() == expected and "does a shot" in driver.text


def test_a_whole_game_from_the_real_clip(launch, shared):
    frames = (frame.image for frame in every_frame(Video(str(shared / "clips/deck-shown.mp4"))))
    play_record(launch("frames"), lambda _: islice(frames, 19))


@pytest.mark.long
def test_a_whole_game_from_drawn_cards(launch, studio):
    play_record(launch("frames"), lambda card: studio.show([card], 0.7))


@pytest.mark.long
def test_a_whole_game_flipped_onto_thirteen_piles(launch):
    studio, lying = Studio(size=(1280, 720)), []
    ranks = "2 3 4 5 6 7 8 9 10 J Q K A".split()

    def flip(card):
        pile, depth = ranks.index(card[:-1]), sum(other[:-1] == card[:-1] for other, _ in lying)
        x, y = (pile % 7 - 3) * 0.245 + depth * 0.008, pile // 7 * 0.47 - 0.28 + depth * 0.035
        yield studio.frame(lying)
        yield studio.frame([*lying, (card, at(x, y + 0.12, 0.26, 0.3))], [(x, y + 0.2, 0.13)])
        lying.append((card, at(x, y, 0.26, 0.04 * (depth - 2))))
        yield from [studio.frame(lying)] * 14

    driver = launch("frames", mode="table")
    play_record(driver, flip, flipped_last)


def test_a_card_shown_early_is_kept_and_the_verdict_stays_up(table, studio):
    table.tap("7")
    table.film([*studio.show(["7H"]), *studio.show(["KS"])])
    assert "Cy sips 5" in table.text and "Card read" in table.text
    table.tap("9")
    assert "HIGHER" in table.text


def test_a_card_held_up_before_the_last_turn_is_told_is_not_lost(table, studio):
    table.tap("7")
    table.film(studio.show(["9C"]))
    frames = studio.show(["2D"], 2)
    table.film(islice(frames, 24))
    table.tap("Second try")
    table.film(frames)
    assert drinks(table) == [0, 0, 3] and str(table.game.secret) == "2D"


def test_a_card_that_lingers_or_comes_back_is_scored_once(table, studio):
    table.tap("7")
    table.film(studio.show(["7H"], 3))
    table.tap("7")
    table.film([*studio.empty(2.5), *studio.show(["7H"])])
    assert table.game.cards_left == 51 and not table.game.holding and "Already" not in table.text


def test_of_two_cards_at_once_neither_is_taken_unless_one_is_nearer(table, studio):
    table.film(studio.hold([("4S", at(-0.4)), ("9D", at(0.4))], 1, slide=0))
    assert not table.game.holding and "One card at a time" in table.text
    table.film(
        [*studio.empty(0.4), *studio.hold([("4S", at(-0.4, tall=0.42)), ("9D", at(0.4, tall=0.8))], HELD)]
    )
    assert str(table.game.secret) == "9D"


@pytest.mark.parametrize(
    ("answer", "hint"), [("Not a turn", "LOWER"), ("The new card was a mistake", "HIGHER")]
)
def test_after_the_hint_a_different_card_asks_first(table, studio, answer, hint):
    table.tap("7")
    table.film([*studio.show(["9D"]), *studio.show(["4S"])])
    assert "Was that a turn?" in table.text and "Ann said 7, and it is higher" in table.text
    table.tap(answer)
    assert hint in table.text and "Was that" not in table.text


def test_a_card_already_played_asks_and_its_turn_is_shown_only_once_it_is_public(table, studio):
    table.tap("7", "Tap in card", "9C", "9", "2", "Tap in card", "2H", "5")
    table.film(studio.show(["9C"]))
    assert "Already played" in table.text and not table.game.holding
    table.tap("Fix that turn")
    assert "HIGHER" in table.text and "9♣" not in table.text
    table.tap("9", "Card", "9S")
    assert [str(turn.card) for turn in table.game.turns] == ["9S", "2H", "9C"]


@pytest.mark.widgets
def test_secrets_with_the_same_hint_look_and_sound_the_same(launch, studio):
    def everything(card):
        driver = launch("frames", data=None)
        driver.prefer(odds=True)
        driver.start("dealer", PLAYERS)
        driver.film(islice(studio.show([card], 2), 25))
        shots = [driver.screenshot()]
        for key in ("7", "History", "Back", "Menu", "Tonight", "Back", "Undo", "Redo", "Wrong card", "Undo"):
            driver.tap(key)
            shots.append(driver.screenshot())
        return shots, list(driver.voice.said)

    (nine, nine_said), (king, king_said), (two, two_said) = map(everything, ("9C", "KH", "2D"))
    assert np.array_equal(nine, king) and nine_said == king_said
    assert np.array_equal(nine[0], two[0]) and not np.array_equal(nine[1], two[1])
    assert nine_said[:2] == ["read", "higher"] and two_said[:2] == ["read", "lower"]


@pytest.mark.widgets
def test_after_a_crash_the_game_is_offered_back_with_its_secret_still_secret(launch, table, studio):
    table.tap("7", "Tap in card", "7H", "5")
    table.film([*studio.show(["QD"]), *studio.empty(0.5)])
    game, before = table.game, table.screenshot()
    again = launch("frames")
    again.tap("Carry on")
    assert again.game == game and np.array_equal(again.screenshot(), before)
    again.tap("Undo", "Undo", "Undo")
    assert again.game.cards_left == 52


@pytest.mark.widgets
def test_the_last_card_is_fixed_in_two_taps_and_the_change_is_told(table):
    table.tap("7", "Tap in card", "9C", "9")
    table.tap("last card", "JC")
    assert drinks(table) == [2, 0, 0] and "Cy −3" in table.text and "Ann +2" in table.text
    table.tap("Undo")
    assert drinks(table) == [0, 0, 3]


def test_a_false_hint_offers_to_void_and_a_lost_hit_asks_for_a_second_guess(table):
    table.tap("7", "Tap in card", "JC", "9", "last card", "3C", "Void the turn")
    assert drinks(table) == [0, 0, 0]
    table.tap("5", "Tap in card", "5H", "last card", "8H", "9")
    assert drinks(table) == [0, 1, 0]


@pytest.mark.widgets
def test_a_double_tap_does_nothing_twice_even_if_the_page_changes_under_it(table):
    table.tap("7")
    table.touch(*table.keys["7"].center, after=0.9)
    assert table.game.changed_from is None
    table.tap("7", "It was a second guess")
    spot = table.keys["Tap in card"].center[:]
    table.touch(*spot)
    table.touch(*spot, after=0.2)
    assert table.game.guesses == (7, 7) and not table.game.turns


def test_no_single_tap_ends_or_leaves_a_game(launch):
    driver = launch(data=None)
    driver.start("dealer", PLAYERS)
    driver.tap("7", "Tap in card", "7H")
    screen, match = driver.device.page, driver.session.recorded.match
    for key in list(driver.keys):
        driver.tap(key)
        assert not driver.game.over and driver.device.pages[0] is screen
        driver.session.recorded.match = match
        driver.open_game(Session(driver.session.recorded))
        screen = driver.device.page


def test_a_turn_that_is_played_aloud_can_be_told_by_its_outcome(table, studio):
    for card, keys in (("9C", ["First try"]), ("4H", ["Second try"]), ("KD", ["Missed", "10"])):
        table.film(studio.show([card]))
        table.tap(*keys)
    assert drinks(table) == [3, 0, 8]


def test_sips_are_scaled_capped_or_only_points_and_the_record_keeps_the_raw_ones(table):
    table.prefer(scale=50, most_sips=4)
    table.tap("7", "Tap in card", "7H")
    assert "Cy sips 3" in table.text and list(table.voice.said) == [
        "fanfare",
        "dealer drinks",
        "3",
        "first try",
    ]
    table.tap("2", "2", "Tap in card", "AH")
    assert "Bo sips 4" in table.text and drinks(table) == [0, 12, 5]
    table.tap(
        "Menu",
        "Players",
        "player Bo",
        "Not drinking",
        "Back",
        "Mute",
        "2",
        "Tap in card",
        "2H",
        "Undo",
        "Undo",
    )
    assert "Bo sips 4" in table.text and list(table.voice.said)[-1] == "4"
    table.prefer(points=True)
    table.tap("Undo", "Tap in card", "AH")
    assert "Bo scores 12" in table.text


@pytest.mark.widgets
def test_table_events_by_touch(table):
    table.tap("Menu", "Players", "Someone joins")
    table.type("Name", "[b]Di[/b]")
    table.tap("Done", "player Ann", "player Bo", "Sit out", "player Cy", "Leave")
    table.tap("player Ann", "Swap seats", "player Bo", "player Ann", "Rename")
    table.type("Name", "bo")
    table.tap("Done")
    assert "already a player" in table.text
    table.type("Name", "=Anna")
    table.tap("Done", "player =Anna", "Adjust total", "+5", "Done")
    game = table.game
    assert [game.called(p) for p in game.seats.order] == ["Bo", "[b]Di[/b]", "=Anna"] and game.seats.away == {
        1
    }
    assert drinks(table)[0] == 5 and "[b]Di[/b]" in table.text
    table.tap("7", "Tap in card", "9C", "Menu", "Joker")
    assert table.game.guesses == (7,) and not table.game.holding
    table.tap("Menu", "Misdeal", "Menu", "Cards left", "−1", "Done")
    assert table.game.guesses == () and table.game.cards_left == 51
    table.tap("Menu", "End early", "End the game")
    assert table.game.over
    table.tap("Undo", "Menu", "Three left now", "End the game")
    assert "does a shot" in table.text


@pytest.mark.widgets
def test_an_animation_never_blocks_a_tap(table):
    table.prefer(animate=True)
    table.tap("7", "Tap in card", "9C", "9")
    assert table.app.stage.placed["card last card"].turned < 1
    table.tap("last card", "9D")
    assert str(table.game.turns[0].card) == "9D"


@pytest.mark.widgets
def test_the_camera_page_shows_nothing_mid_game_until_it_is_asked_to(table, studio):
    table.tap("Menu", "Camera")
    table.film(studio.show(["9C"]))
    assert "9♣" not in table.text and "picture camera" not in table.app.stage.placed
    table.tap("unveil")
    table.film(islice(studio.show(["9C"]), 10))
    assert "9♣" in table.text and "picture camera" in table.app.stage.placed


def test_corrections_speak_in_the_sips_that_the_table_sees(table):
    table.prefer(scale=200)
    table.tap("7", "Tap in card", "7H", "Menu", "Players", "player Cy", "Adjust total", "−10", "Done")
    assert "Cy −10" in table.text
    table.tap("History", "turn 1", "Void the turn")
    assert "no score changes" in table.text and drinks(table) == [0, 0, 0]


def test_not_drinking_holds_however_the_name_is_typed_next_time(launch):
    driver = launch()
    driver.start("dealer", PLAYERS)
    driver.tap("Menu", "Players", "player Bo", "Not drinking", "Back", "Menu", "Home")
    driver.start("dealer", ["Ann", "BO"], dealer="Bo")
    driver.tap("Menu", "Players", "player Bo", "Drinking again", "Back", "7", "Tap in card", "7H")
    assert "Bo sips 5" in driver.text
