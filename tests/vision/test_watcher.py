import json
import os
import subprocess
import sys
from dataclasses import replace
from itertools import chain, groupby

import cv2
import numpy as np
import pytest

from companion.session.card_filter.thresholds import THRESHOLDS as FILTER
from tests.helpers import ROOT
from tests.vision.drawing import other_suit_in_view
from vision.capture.sources import Video, every_frame
from vision.photo import PhotoReader
from vision.reading.reader import Reader
from vision.sight import Advice
from vision.synthetic.camera import smear
from vision.synthetic.clips import FPS, Studio, at
from vision.synthetic.lens import defocus
from vision.synthetic.scenes import shift, turn
from vision.synthetic.tabletop import TableTop
from vision.thresholds import THRESHOLDS
from vision.watcher import Watcher


def sights(images, mode="shown"):
    watcher = Watcher(mode)
    return [watcher.see(image, number / FPS) for number, image in enumerate(images)]


def events(images, mode="shown"):
    return [sighting.card for sight in sights(images, mode) for sighting in sight.new]


@pytest.mark.parametrize(
    ("clip", "every"),
    [
        ("deck-shown", 1),
        ("deck-shown", 3),
        ("showdown", 1),
        ("light-swing-7c", 1),
        ("light-swing-9c", 1),
        ("casino-flips", 1),
    ],
)
def test_a_real_clip_gives_its_cards_in_order_and_nothing_else(shared, clip, every):
    labels = map(json.loads, (shared / "clips/labels.jsonl").read_text().splitlines())
    shown = next(label["shown"] for label in labels if label["file"] == f"{clip}.mp4")
    watcher, frames = (
        Watcher("table" if "flips" in clip else "shown"),
        every_frame(Video(str(shared / f"clips/{clip}.mp4"))),
    )
    seen = [
        s.card for number, frame in enumerate(frames) if number % every == 0 for s in watcher.see(*frame).new
    ]
    for group in shown:
        assert {seen.pop(0) for _ in group["cards"]} == set(group["cards"])
    assert not seen


def test_a_card_counts_again_only_after_it_has_really_been_away(studio):
    frames = [*studio.show(["AS"]), *studio.empty(1), *studio.show(["AS"], 4)]
    assert events(frames) == ["AS"]
    assert events([*frames, *studio.empty(2.5), *studio.show(["AS"])]) == ["AS", "AS"]


def test_one_frame_is_never_enough(studio):
    assert events([*studio.empty(0.5), studio.frame([("AS", at())]), *studio.empty(0.5)]) == []


def test_a_card_laid_exactly_over_another_is_a_new_card(studio):
    assert events(studio.frame([(card, at())]) for card in ["3S"] * 30 + ["8S"] * 30) == ["3S", "8S"]


def test_on_the_table_only_a_newly_flipped_card_counts():
    studio = Studio(size=(1280, 720))
    old, new, moved = ("KD", at(-0.5, 0, 0.28)), ("4C", at(0, 0, 0.28)), ("4C", at(0.5, 0.2, 0.28, 1))
    arm = [(-0.25, -0.1, 1.1)]
    steps = [
        studio.frame([old]),
        studio.frame([old, new]),
        studio.frame([old, new], arm),
        studio.frame([old, moved]),
    ]
    assert events((image for image in steps for _ in range(3 * FPS)), "table") == ["4C"]


def test_a_dark_room_asks_for_light_and_a_covered_lens_is_noticed(studio):
    dark = [np.full((360, 640, 3), 8, np.uint8)] * 3 * FPS
    seen = sights(dark)
    assert seen[-1].advice is Advice.LIGHT and seen[-1].covered and not seen[FPS].covered
    after_a_card = sights([*studio.show(["AS"]), *dark * 4])
    assert not any(sight.covered for sight in after_a_card) and after_a_card[-1].advice is Advice.LIGHT


def test_a_card_that_keeps_still_is_read_in_a_room_too_dark_for_any_one_frame():
    rng, studio = np.random.default_rng(0), Studio(3)
    for card in ("7H", "KD", "4S", "2D"):
        dim = studio.frame([(card, at(tall=0.7))]) * 0.02
        frames = [(dim + rng.normal(0, 4, dim.shape)).clip(0, 255).astype(np.uint8) for _ in range(FPS)]
        assert events(frames) == [card]


def spliced(top, bottom):
    """A card whose two corners differ never reads."""
    middle = len(top) // 2
    return np.vstack([top[:middle], bottom[middle:]])


def test_advice_on_a_trembling_card_that_will_not_read_does_not_flicker():
    neither = list(map(spliced, Studio(3).show(["4H"], 4), Studio(3).show(["KS"], 4)))
    assert advice_on(neither[: 4 * FPS]) == [Advice.STILL, Advice.CORNER]


def advice_on(frames):
    return [advice for advice, _ in groupby(sight.advice for sight in sights(frames) if sight.advice)]


def unreadable(tall):
    return spliced(*(Studio(3).frame([(card, at(tall=tall))]) for card in ("4H", "KS")))


def test_a_near_card_that_is_out_of_focus_is_too_close_and_a_sharp_one_is_not():
    blurred = defocus(np.random.default_rng(0), unreadable(0.85), 6).astype(np.uint8)
    assert advice_on([blurred] * 3 * FPS) == [Advice.FURTHER]
    assert Advice.FURTHER not in advice_on([unreadable(0.85)] * 3 * FPS)


def test_a_card_in_shadow_needs_more_light_though_a_lamp_is_in_view():
    shaded = cv2.convertScaleAbs(unreadable(0.6), alpha=0.15)
    shaded[:60, :60] = 255
    assert advice_on([shaded] * 2 * FPS) == [Advice.LIGHT]


@pytest.mark.parametrize(
    "deck", [1084, *(pytest.param(deck, marks=pytest.mark.long) for deck in (2005, 2127))]
)
def test_a_held_club_whose_leaves_run_together_is_a_club(deck):
    """In these decks it has nearly a spade's outline, and a court has no large pip to tell by."""
    studio, courts = Studio(deck, (960, 540), busy=True), ["QC", "KC", "JC", "QS"] * 2
    assert [events(studio.show([card], 1)) for card in courts] == [[card] for card in courts]


def test_a_held_club_that_is_hardly_told_from_a_spade_is_never_named_one():
    studio = Studio(2061, (960, 540), busy=True)
    assert {card for _ in range(4) for card in events(studio.show(["QC"], 1))} <= {"QC"}


def test_a_card_of_other_suits_gives_no_card():
    clips = [[other_suit_in_view(seed)] * FPS * 2 for seed in range(10)]
    assert [events(frames) for frames in clips] == [[]] * len(clips)
    assert any(advice_on(frames) == [Advice.OTHER_SUITS] for frames in clips)


def test_most_cards_of_other_suits_are_said_to_be_so():
    clips = [[other_suit_in_view(seed)] * FPS * 2 for seed in range(10)]
    assert sum(advice_on(frames) == [Advice.OTHER_SUITS] for frames in clips) >= 8


def test_a_card_is_still_since_it_stopped_moving(studio):
    sliding = [studio.frame([("AS", at(x=step * 0.03 - 0.45))]) for step in range(2 * FPS)]
    seen = sights([*sliding, *[sliding[-1]] * FPS])
    moving, stopped = seen[2 * FPS - 1], seen[-1]
    assert (
        moving.t - moving.cards[0].still_since < 0.5 and 0.9 < stopped.t - stopped.cards[0].still_since < 1.5
    )


def test_on_the_table_a_card_that_shows_one_index_still_has_its_centre():
    studio = Studio(size=(1280, 720))
    lying = [("9H", at(-0.05, 0, 0.3)), ("4S", at(0.03, 0.01, 0.3))]
    frames = [studio.frame(), *[studio.frame(lying)] * FPS]
    under, over = sights(frames, "table")[-1].cards
    assert np.allclose([under.centre, over.centre], [(604, 360), (662, 367)], atol=20)
    assert 170 < under.length < 250


def test_the_picture_may_change_size_midway(studio):
    tall = Studio(size=(360, 640))
    assert events([*studio.show(["AS"]), *[tall.frame([("7D", at(tall=0.4))])] * 12]) == ["AS", "7D"]


@pytest.mark.parametrize("mode", ["shown", "table"])
def test_a_still_card_settles_on_a_slow_device(studio, mode):
    watcher, images = Watcher(mode), [studio.frame(), *(studio.frame([("9D", at())]) for _ in range(3))]
    seen = [watcher.see(image, number * 0.7).new for number, image in enumerate(images)]
    assert [sighting.card for new in seen for sighting in new] == ["9D"]


def test_cards_that_already_lay_there_stay_old_when_the_camera_shakes():
    studio, rng = Studio(size=(1280, 720), seed=1), np.random.default_rng(0)
    old = [("KD", at(-0.5, 0, 0.3)), ("7S", at(0.5, -0.1, 0.3, 1))]

    def shaken(cards, blur=0):
        view = shift(*rng.normal(0, 0.012, 2)) @ turn(rng.normal(0, 0.015))
        image = studio.frame([(card, view @ place) for card, place in cards])
        return smear(rng, image, blur) if blur else image

    lying = [shaken(old, blur=9), *(shaken(old) for _ in range(25))]
    assert events([*lying, *(shaken([*old, ("4C", at(0, 0, 0.3))]) for _ in range(25))], "table") == ["4C"]


def test_a_busy_room_gives_no_card_and_does_not_hide_one():
    studio = Studio(seed=4, busy=True)
    assert events([*studio.empty(6), *studio.show(["QC"]), *studio.empty(1)]) == ["QC"]


def test_a_settled_card_is_followed_and_not_read_in_every_frame(studio, monkeypatch):
    observations, observe = [], Reader.observe
    monkeypatch.setattr(
        Reader, "observe", lambda *arguments: observations.extend(arguments[-1]) or observe(*arguments)
    )
    drift = [studio.frame([("5S", at(x))]) for x in np.linspace(-0.3, 0.3, 4 * FPS)]
    seen = sights(drift)
    assert seen[-1].cards[0].place[0] > seen[5].cards[0].place[0] + 150
    assert sum(len(sight.new) for sight in seen) == 1 and len(observations) < len(drift)


# OpenBLAS ends its threads at a fork, and starts them again for the first product that is large enough.
THREADS_STARTED = """
import os
os.environ["OPENBLAS_NUM_THREADS"] = "2"
import numpy, cv2
from vision.synthetic.clips import Studio
from vision.watcher import Watcher
cv2.setNumThreads(1)
watcher, frames = Watcher(), list(Studio().show(["AS", "KD", "7C", "2H"], 1))
if os.fork():
    os.wait()
else:
    read = [card for number, frame in enumerate(frames) for card in watcher.see(frame, number / 15).new]
    by_reading = len(os.listdir("/proc/self/task")) - 1
    numpy.ones((500, 500)) @ numpy.ones((500, 500))
    print(len(read), by_reading, len(os.listdir("/proc/self/task")) - 1, flush=True)
    os._exit(0)
"""


@pytest.mark.skipif(sys.platform != "linux" or os.cpu_count() < 2, reason="needs /proc, and two cores")
def test_reading_multiplies_no_matrix_large_enough_for_threads():
    printed = subprocess.check_output([sys.executable, "-c", THREADS_STARTED], cwd=ROOT)
    cards, by_reading, by_a_large_product = map(int, printed.split())
    assert (cards, by_reading, by_a_large_product) == (4, 0, 1)


def test_a_face_that_is_carried_over_a_pale_cloth_never_seems_to_lie_still():
    table = TableTop(Studio(1016, (1280, 720), patterned=True), 1016, 4)
    seen = sights([*table.rest(0.2), *table.carry("2H"), *table.carry("2H"), *table.rest(0.5)], "table")
    held = [sight.t - sighting.still_since for sight in seen for sighting in sight.cards]
    assert held and max(held) < FILTER.in_passing / 2


@pytest.mark.parametrize("mode", ["shown", "table"])
def test_a_card_is_still_only_once_a_later_observation_has_found_it_there(mode):
    studio = Studio(size=(1280, 720))
    seen = sights([studio.frame(), *[studio.frame([("4C", at(0, 0, 0.3))])] * FPS], mode)
    held = [sight.t - sighting.still_since for sight in seen for sighting in sight.cards]
    assert held[0] == 0 and min(filter(None, held)) >= THRESHOLDS.rested and held[-1] > FILTER.in_passing


def test_a_distant_card_that_rises_in_a_still_room_is_read_at_once():
    dark = [np.full((360, 640, 3), 20, np.uint8)] * (5 * FPS + 5)
    seen = sights([*dark, *Studio(23).hold([("4H", at(0, 0, 0.22))], 0.4, slide=4)])
    assert [sighting.card for sight in seen for sighting in sight.new] == ["4H"]


def test_a_poster_behind_the_cards_is_never_one_of_them():
    studio = Studio(2047, (960, 540), busy=True)
    showings = [chain(studio.show([card], 0.4), studio.empty(2.6)) for card in ("KH", "9S")]
    assert events(chain(*showings)) == ["KH", "9S"]


def test_a_watcher_and_a_photo_reader_go_by_the_thresholds_that_they_are_given(studio):
    frame = studio.frame([("7H", at())])

    def named(thresholds):
        watcher = Watcher(thresholds=thresholds)
        in_video = [new.card for number in range(5) for new in watcher.see(frame, number / FPS).new]
        return PhotoReader(thresholds=thresholds).read(frame), in_video

    assert named(THRESHOLDS) == (["7H"], ["7H"])
    assert named(replace(THRESHOLDS, sure=1)) == ([], ["7H"])
    assert named(replace(THRESHOLDS, real_to_settle=1)) == (["7H"], [])
