"""Where the locator's time goes."""

import numpy as np

from vision.reading.locator import Locator
from vision.reading.pyramid import Pyramid
from vision.synthetic.clips import FPS
from vision.thresholds import THRESHOLDS
from vision.tracking.motion import Motion
from vision.tracking.search import Search


def test_where_everything_moves_the_place_of_the_last_card_is_searched_most(monkeypatch):
    windows = []
    monkeypatch.setattr(Locator, "detect", lambda _, pyramid, window, least: windows.append(window) or [])
    everywhere, pyramid = np.ones((36, 64), bool), Pyramid(np.zeros((720, 1280, 3), np.uint8))
    search = Search(Locator(), 1280, 720, 1000, everywhere.shape)
    search.expect(16)
    search.expect_near((200, 560))
    for frame in range(10 * FPS):
        search.stir(everywhere)
        search.detections(pyramid, frame / FPS, THRESHOLDS.hunting_rate)

    def searches_of(x, y):
        boxes = [window.box for window in windows if window.level == 1]
        return sum(left <= x / 2 < right and top <= y / 2 < bottom for left, top, right, bottom in boxes)

    assert searches_of(200, 560) > 1.5 * searches_of(1080, 160) > 10


def test_a_flicker_is_no_motion_but_a_change_that_creeps_is():
    motion, frame = Motion(1280, 720), np.full((720, 1280, 3), 90, np.uint8)
    motion.update(frame)
    moved = []
    for cell in range(4):
        frame[:20, cell * 20 : cell * 20 + 20] = 200
        moved.append((motion.update(frame), int(motion.changed.sum())))
    assert moved == [(False, 0)] * 3 + [(True, 4)]
