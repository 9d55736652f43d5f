from itertools import islice

import pytest

from tests.helpers import record
from vision.capture.sources import Video, every_frame
from vision.synthetic.clips import Studio, at

PLAYERS = ["Ann", "Bo", "Cy"]


@pytest.fixture
def table(launch):
    driver = launch("frames")
    driver.start("jacks", PLAYERS)
    return driver


def net(driver):
    return list(driver.game.summary()["net"].values())


def to_showdown(driver):
    driver.tap("Tap in card", "10H", "seat Ann", "seat Bo", "Confirm", "All check")


def play_record(driver, show):
    header, lines, expected = record("jacks-showdown")
    driver.start("jacks", header["players"], header["dealer"])
    frames = list(show([lines[0]["card"]]))
    driver.film([*frames[:10], *[frames[10]] * 10, *frames[10:]])  # the piss card must be held
    driver.tap("seat Ann", "seat Bo", "seat Cy", "Confirm", "All check")
    hands = [line["cards"] for line in lines if line["do"] == "show"]
    for hand in hands:
        driver.film(show(hand))
    assert [set(map(str, hand.cards)) for hand in driver.session.waiting.hands] == list(map(set, hands))
    driver.tap(f"pay {max(expected['net'], key=expected['net'].get)}")
    assert driver.game.summary() == expected and driver.game.hand is None


def test_a_showdown_from_the_real_clip(launch, shared):
    frames = (frame.image for frame in every_frame(Video(str(shared / "clips/showdown.mp4"))))
    play_record(launch("frames"), lambda _: islice(frames, 19))


def test_a_showdown_from_drawn_fans(launch, studio):
    play_record(launch("frames"), lambda cards: studio.show(cards, 1.2))


def test_a_showdown_laid_on_the_table(launch):
    studio, lying = Studio(size=(1280, 720)), []

    def lay(cards):
        yield studio.frame(lying)
        row = (len(lying) + 3) // 4
        x, y = ((0, -0.25), (-0.75, -0.25), (-0.7, 0.25), (0.2, 0.25))[row]
        lying.extend((card, at(x + 0.13 * i, y, 0.28)) for i, card in enumerate(cards))
        yield from [studio.frame(lying)] * 30

    play_record(launch("frames", mode="table"), lay)


@pytest.mark.widgets
def test_a_tidy_hand_with_three_in_takes_six_taps_and_no_hand_is_shown_twice(table, studio, monkeypatch):
    touches, touch = [], table.touch
    monkeypatch.setattr(table, "touch", lambda *place, **when: touches.append(touch(*place, **when)))
    table.film(studio.show(["7D"]))
    assert "Sevens and jacks are wild" in table.text and "Go in and lose: 3" in table.text
    table.tap("seat Ann", "seat Bo", "seat Cy", "Confirm", "All check")
    for hand in ("KD 9C 5H 3S", "AC JS 7H 2S", "QC QS 4D 8H"):
        table.film(studio.show(hand.split(), 1.2))
    assert all(words in table.text for words in ("Pair of kings", "Best: four aces", "Three queens", "as A"))
    table.tap("pay Cy")
    assert net(table) == [-4, -4, 2] and len(touches) == 6
    assert "Four aces" in table.text and "sevens are wild" in table.voice.said


def test_a_partly_read_hand_needs_only_its_missing_card(table, studio):
    to_showdown(table)
    table.film([*studio.show(["AC", "AS", "9D"], 1.2), *studio.empty(2)])
    assert "3 of 4 cards" in table.text
    table.tap("hand 1", "slot 3", "2S", "Back")
    assert "Best: three aces" in table.text


def test_betting_and_the_kitty_with_no_hand_shown(table):
    table.tap("Kitty", "Draw", "Tap in card", "10H", "seat Ann", "seat Bo", "seat Cy", "Confirm")
    assert "Draw up to 4 cards" in table.text
    table.tap("Bet 2", "Other…", "+1", "Done", "Fold", "Call")
    assert {key for key in table.keys if key.startswith("pay ")} == {"pay Ann", "pay Bo", "pay Kitty"}
    table.tap("pay Kitty")
    assert "The kitty holds" in table.text and net(table) == [-8, -8, -4]


def test_one_undo_takes_back_one_tap_and_offers_the_same_seats(table):
    to_showdown(table)
    table.tap("Undo", "Undo")
    assert table.game.hand.phase == "declare" and "2 in" in table.text


@pytest.mark.widgets
def test_late_corrections_by_touch_say_what_changed(table):
    to_showdown(table)
    table.tap("Tap in a hand", "AC", "AS", "4D", "7S", "Tap in a hand", "KC", "KS", "4H", "7H")
    table.tap("hand 2", "owner Bo", "pay Ann")
    table.tap("Tap in card", "2C")
    table.tap("History", "hand 1", "shown 4H", "KH")
    assert net(table) == [-4, 2, -1] and "Ann −6" in table.text and "Bo +6" in table.text
    table.tap("History", "hand 1", "part Cy", "Was in", "winner Cy", "Done")
    assert net(table) == [-3, -3, 3]
    table.tap("Menu", "Move chips", "player Cy", "The pot", "+10", "Done")
    assert table.game.pot == 14


def test_the_end_says_who_pays_whom_in_money_and_keeps_the_players(launch, table):
    table.prefer(cents=25)
    table.tap("Tap in card", "10H", "seat Bo", "Confirm")
    assert "Ann pays 0.25 to Bo" in table.text and "Cy pays 0.25 to Bo" in table.text
    table.tap("Switch game", "dealer", "Start")
    assert table.game.name == "dealer" and list(table.game.seats.names) == PLAYERS
    next_night = launch()
    next_night.tap("Past games", "game 1")
    assert "Bo takes 0.75" in next_night.text


def test_a_card_left_in_view_from_the_showdown_is_not_the_next_piss_card(table, studio):
    to_showdown(table)
    table.film(studio.show(["KC", "KS", "4H", "7H"], 1))
    frames = studio.show(["AS"], 3)
    table.film(islice(frames, 12))
    table.tap("pay Ann")
    table.film(frames)
    assert len(table.game.hands) == 1 and table.game.hand is None
    table.film([*studio.empty(1), *studio.show(["9D"])])
    assert str(table.game.hand.piss) == "9D"
