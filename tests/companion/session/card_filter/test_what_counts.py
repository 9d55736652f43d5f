"""The camera scores only what the table meant. All of it goes through the real reader."""

import json
from itertools import count, islice

import cv2
import numpy as np
import pytest

from tests.drivers.scenes import SceneDriver
from tests.helpers import cards
from vision.capture.sources import Video, every_frame
from vision.synthetic.clips import FPS, HELD, Studio, at
from vision.watcher import Watcher

PLAYERS = ["Ann", "Bo", "Cy"]
HD = (1280, 720)


def sit(launch, game, mode="shown"):
    driver = launch("frames", data=None, mode=mode)
    driver.start(game, PLAYERS)
    return driver


@pytest.fixture
def dealer(launch):
    """One turn in, so that no card needs holding."""
    driver = sit(launch, "dealer")
    driver.tap("2", "Tap in card", "2C")
    return driver


def drinks(driver):
    return list(driver.game.summary()["drinks"].values())


def ring(driver):
    """How much of it is drawn."""
    track, *filled = driver.nodes["lines ring"].strokes
    return (len(filled[0].points) - 1) / (len(track.points) - 1) if filled else 0


def lie(studio, lying, seconds):
    return [studio.frame(lying)] * round(seconds * FPS)


def shuffle_then_show(studio, frames):
    """Both games watch the same shuffle, through one reader."""
    poker, table, watcher, clock = (
        SceneDriver(None, "frames"),
        SceneDriver(None, "frames"),
        Watcher(),
        count(),
    )

    def film(images):
        for image in images:
            sight = watcher.see(image, next(clock) / FPS)
            poker.see(sight)
            table.see(sight)

    poker.start("jacks", PLAYERS)
    table.start("dealer", PLAYERS)
    table.tap("7")
    film(frames)
    assert poker.game.hand is None and not table.game.holding and table.voice.said == []
    film(studio.show(["9C"], HELD))
    assert str(poker.game.hand.piss) == str(table.game.secret) == "9C" and "HIGHER" in table.text


def test_a_drawn_shuffle_commits_nothing_and_the_card_then_shown_counts(studio):
    shuffle_then_show(studio, studio.shuffle(["4S", "KD", "KH"]))


def test_a_real_shuffle_commits_nothing(studio, shared):
    frames = islice(every_frame(Video(str(shared / "footage/shuffle.mp4"))), 0, None, 2)
    with_faces = (frame for frame in frames if 19 < frame.t < 25 or 42 < frame.t < 45)  # the longest three
    shuffle_then_show(studio, (cv2.resize(frame.image, HD) for frame in with_faces))


def test_a_face_that_sweeps_past_mid_game_gives_no_hint(dealer, studio):
    dealer.tap("7")
    dealer.film(studio.sweep("KD"))
    assert not dealer.game.holding


def test_the_ring_fills_in_steps_while_a_card_is_held(launch, studio):
    table, steps = sit(launch, "dealer"), []
    for frame in studio.show(["9C"], HELD):
        table.film([frame])
        steps += [] if table.game.holding else [ring(table)]
    assert (
        steps[4:] == sorted(steps[4:]) and steps[0] == 0 and 5 <= len(set(steps)) <= 8 and table.game.holding
    )


def test_on_the_table_the_dealer_peeks_and_the_flip_comes_last(launch):
    table, studio = launch("frames", mode="table"), Studio(size=HD)
    table.tap("dealer", "Add", "Add", "Start")
    assert "30 cm" not in table.text and "card held" not in table.nodes
    table.tap("Play", "7")
    assert "peeks" in table.text and "flip" not in table.text.lower()
    table.tap("9")
    assert "Flip the card" in table.text
    table.film([studio.frame(), *lie(studio, [("9C", at(tall=0.3))], HELD)])
    assert "sips 3" in table.text


@pytest.mark.parametrize(("tall", "verdict"), [(0.3, "large enough"), (0.15, "too small")])
def test_setting_up_shows_the_live_view_and_says_if_the_cards_are_large_enough(launch, tall, verdict):
    table, studio = launch("frames", mode="table"), Studio(size=HD)
    frames = lie(studio, [("9C", at(tall=tall))], 0.6)
    table.tap("Camera")
    table.film(frames)
    assert verdict in table.text
    table.tap("How to hold")
    table.film(frames[:2])
    assert verdict in table.text and "picture camera" in table.nodes


@pytest.mark.parametrize("taps", [("Undo", "Undo", "8"), ("Wrong card",)])
def test_a_card_that_was_taken_back_counts_as_soon_as_it_is_shown_again(dealer, studio, taps):
    dealer.tap("7")
    dealer.film(studio.show(["9C"], 0.7))
    dealer.tap(*taps)
    dealer.film(studio.show(["9C"], 0.7))
    assert "HIGHER" in dealer.text


def test_a_card_that_is_still_held_does_not_fight_an_undo_and_the_screen_says_why(dealer, studio):
    frames = studio.show(["9C"], 3)
    dealer.tap("7")
    dealer.film(islice(frames, 12))
    dealer.tap("Undo")
    dealer.film(islice(frames, 20))
    assert not dealer.game.holding and "show it again" in dealer.text
    dealer.tap("Undo", "10")
    dealer.film(frames)
    assert "LOWER" in dealer.text


def test_a_face_in_the_cameras_very_first_frame_counts_when_it_is_dealt_later(launch):
    table, studio = sit(launch, "dealer", "table"), Studio()
    first, second = ("4H", at(0.4)), ("9C", at(-0.4))
    table.film([*lie(studio, [("9C", at())], 0.5), *lie(studio, [], 0.5), *lie(studio, [first], HELD)])
    table.film(lie(studio, [first, second], 1))
    assert [turn.card for turn in table.game.turns] == list(cards("4H 9C"))


def test_no_card_of_a_real_deal_onto_the_table_is_dropped(launch, shared):
    table = sit(launch, "dealer", "table")
    table.tap("2", "Tap in card", "2S")
    frames = every_frame(Video(str(shared / "clips/casino-flips.mp4")))
    table.film(cv2.resize(frame.image, HD) for frame in frames)
    assert [turn.card for turn in table.game.turns] == list(cards("2S QH 2C QD 2D 3D 9C"))


def test_a_real_deal_of_a_card_every_three_quarters_of_a_second_is_taken_in_order(launch, shared):
    labels = map(json.loads, (shared / "footage/labels.jsonl").read_text().splitlines())
    (dealt,) = (label["cards"] for label in labels if label["file"] == "quick-deal.mp4")
    table = sit(launch, "dealer", "table")
    table.tap("K", "Tap in card", "KS")
    table.film(frame.image for frame in every_frame(Video(str(shared / "footage/quick-deal.mp4"))))
    assert [str(turn.card) for turn in table.game.turns] == ["KS", *dealt]


def test_a_fallen_card_is_burnt_by_camera_or_by_tap_and_closes_its_rank(dealer, studio):
    dealer.tap("7", "Menu", "Burn a card", "Tap in card", "2D", "Menu", "Burn a card")
    dealer.film(studio.show(["2H"], HELD))
    assert "Burnt 2♥" in dealer.text
    dealer.film(studio.show(["2S"], 0.7))
    dealer.tap("Menu", "Burn a card", "The one just read")
    assert dealer.game.closed == (2,) and "48 cards left" in dealer.text and drinks(dealer) == [0, 0, 5]
    dealer.film(studio.show(["KS"], 0.7))
    assert "HIGHER" in dealer.text


def test_a_secret_that_is_still_held_up_is_not_burnt_by_opening_the_menu(dealer, studio):
    frames = studio.show(["9C"], 3)
    dealer.film(islice(frames, 15))
    dealer.tap("Menu", "Burn a card")
    dealer.film(frames)
    dealer.tap("Cancel")
    assert not dealer.game.burnt and dealer.game.holding


@pytest.mark.parametrize("game", ["dealer", "jacks"])
def test_a_misdeal_says_so(launch, game):
    table = sit(launch, game)
    table.tap("Menu", "Misdeal")
    assert "Misdeal: " in table.text


def test_a_guess_against_the_hint_takes_a_second_tap(dealer, studio):
    dealer.tap("8")
    dealer.film(studio.show(["5C"], 0.7))
    dealer.tap("K")
    assert "It is lower. Tap K again" in dealer.text and len(dealer.game.turns) == 1
    dealer.tap("Q", "K")
    assert len(dealer.game.turns) == 1
    dealer.tap("K")
    assert "Bo sips 8" in dealer.text


def never_covered(table, frames):
    for frame in frames:
        table.film([frame])
        assert "covered" not in table.text
        assert not (table.game.holding and "More light" in table.text)
    assert table.game.holding


def test_a_dark_room_between_drawn_cards_is_no_alarm(dealer, studio):
    dark = [np.full((360, 640, 3), 20, np.uint8)] * 4 * FPS
    never_covered(dealer, [*studio.show(["9C"], 0.7), *dark, *studio.show(["4H"], 0.7), *dark])


def test_a_dark_room_between_real_cards_is_no_alarm(dealer, shared):
    frames = every_frame(Video(str(shared / "clips/deck-shown.mp4")))
    never_covered(dealer, (frame.image for frame in islice(frames, 80)))


def test_the_first_launch_offers_a_practice_card_that_does_not_count(launch, studio):
    table = launch("frames")
    table.tap("dealer", "Add", "Add", "Start")
    frames = studio.show(["9C"], 3.5)
    table.film(islice(frames, 10))
    assert 0 < ring(table) < 1 and "read well" not in table.text
    table.film(islice(frames, 15))
    assert ring(table) == 1 and "read well" in table.text and table.voice.said == ["read"]
    table.tap("Play")
    table.film(islice(frames, 25))
    assert not table.game.holding and "show it again" in table.text


def lamp_through(table, frames):
    lit = []
    for frame in frames:
        table.film([frame])
        lit.append(table.device.page.lamp)
    return lit


@pytest.mark.parametrize(("light", "lit"), [(0.6, True), (1.0, False)])
def test_the_lamp_is_steady_from_turn_to_turn_and_only_in_a_dim_room(dealer, studio, light, lit):
    def room(frames):
        return (cv2.convertScaleAbs(frame, alpha=light) for frame in frames)

    dealer.film(room(studio.empty(2.5)))
    lamp = []
    for card in ("7S", "7H"):
        dealer.tap("7")
        lamp += lamp_through(dealer, room([*studio.show([card], 0.7), *studio.empty(1)]))
    assert set(lamp) == {lit} and len(dealer.game.turns) == 3
