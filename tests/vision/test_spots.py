"""Where the watcher says that cards are, and that one is too close."""

from itertools import groupby

import cv2
import numpy as np
import pytest

from tests.vision.test_watcher import advice_on, sights, unreadable
from vision.capture.sources import Video, every_frame
from vision.sight import Advice
from vision.synthetic.clips import FPS, Studio, at
from vision.watcher import Watcher


def too_close(studio, card, seconds=2, x=0.0, tall=1.6, angle=0.1):
    """A card that is raised in an empty room, so near that neither index is in the frame."""
    return [*studio.empty(1.2), *studio.hold([(card, at(x, 0, tall, angle))], seconds, slide=0)]


def doorway(studio):
    frame = studio.frame()
    frame[:, 180:460] = 200
    return frame


@pytest.mark.parametrize("mode", ["shown", "table"])
def test_a_card_is_placed_by_its_centre_and_its_length(studio, mode):
    frames = [studio.frame(), *[studio.frame([("9D", at(0.4, -0.1, 0.5))])] * FPS]
    sight = sights(frames, mode)[-1]
    assert np.allclose(sight.spots, [(0.5 + 0.4 / sight.aspect, 0.4, 0.5)], atol=0.05)
    assert sight.aspect == 640 / 360


def test_a_card_that_will_not_read_has_its_place_too():
    sight = sights([unreadable(0.6)] * FPS)[-1]
    assert not sight.cards and np.allclose(sight.spots, [(0.5, 0.5, 0.6)], atol=0.06)


@pytest.mark.parametrize("card", ["2H", "AS", "10C", "KD"])
@pytest.mark.parametrize("blur", [0.1, 6])
def test_any_card_that_overflows_the_frame_is_too_close(studio, card, blur):
    frames = [cv2.GaussianBlur(frame, (0, 0), blur) for frame in too_close(studio, card, x=0.2)]
    seen = sights([*frames, *studio.empty(1)])
    assert [advice for advice, _ in groupby(sight.advice for sight in seen)] == [None, Advice.FURTHER, None]
    held = seen[len(frames) - 1]
    assert held.seen and np.allclose(held.spots, [(0.61, 0.5, 1.6)], atol=(0.03, 0.03, 0.25))
    assert not seen[-1].seen and not seen[-1].spots


def test_a_card_is_too_close_for_an_upright_frame_too():
    frames = too_close(Studio(size=(360, 640)), "7C", tall=0.9, angle=np.pi / 2)
    assert advice_on(frames) == [Advice.FURTHER]


def test_a_card_that_is_drawn_back_is_read_and_no_longer_too_close(studio):
    seen = sights([*too_close(studio, "QS"), *studio.hold([("QS", at(tall=0.95))], 2, slide=0)])
    assert Advice.FURTHER in [sight.advice for sight in seen] and seen[-1].cards
    assert not any(sight.advice for sight in seen if sight.cards)


def test_a_doorway_is_no_card_even_after_someone_has_stood_in_it(studio):
    door, blocked = doorway(studio), studio.frame()
    warming_up = [np.zeros_like(door)] * 3
    frames = [*warming_up, *[door] * 2 * FPS, *[blocked] * 9 * FPS, *[door] * 2 * FPS]
    assert Advice.FURTHER not in advice_on(frames)


def test_a_doorway_that_the_camera_is_turned_to_soon_stops_being_a_card(studio):
    seen = sights([*studio.empty(2), *[doorway(studio)] * 8 * FPS])
    assert seen[4 * FPS].advice is Advice.FURTHER and seen[-1].advice is None


def test_a_hand_or_a_wall_at_the_lens_is_no_card(studio):
    hand, wall = studio.frame(fingers=[(0, -0.3, 0.9)]), np.full((360, 640, 3), 200, np.uint8)
    seen = sights([*studio.empty(1.2), *[hand] * 2 * FPS, *[wall] * 2 * FPS])
    assert not any(sight.advice or sight.spots for sight in seen)


@pytest.mark.parametrize("clip", ["room", "shuffle"])
def test_nothing_is_too_close_in_real_footage_of_people_and_hands(shared, clip):
    watcher, frames = Watcher(), every_frame(Video(str(shared / f"footage/{clip}.mp4")))
    assert Advice.FURTHER not in {watcher.see(*frame).advice for frame in frames}
