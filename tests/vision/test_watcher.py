import json

import numpy as np
import pytest

from vision.sight import Advice
from vision.sources import Video, every_frame
from vision.synthetic.clips import FPS, Studio, at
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
    last = sights([np.full((360, 640, 3), 8, np.uint8)] * 3)[-1]
    assert last.advice is Advice.LIGHT and last.covered
    assert not sights([studio.frame([("AS", at())])])[-1].covered


def test_the_picture_may_change_size_midway(studio):
    tall = Studio(size=(360, 640))
    assert events([*studio.show(["AS"]), *[tall.frame([("7D", at(tall=0.4))])] * 12]) == ["AS", "7D"]
