import numpy as np
import pytest

from vision.capture.sources import Video, every_frame
from vision.synthetic.clips import FPS, Studio
from vision.synthetic.tabletop import TableTop
from vision.tracking.camera_motion import CameraMotion
from vision.tracking.motion import Motion
from vision.watcher import Watcher


def test_a_knock_changes_the_view_and_arms_cards_and_lamps_do_not():
    table, watcher = TableTop(Studio(2, patterned=True), 2, 3), Watcher("table")
    frames = [*table.rest(0.5), *table.turn_over({0: ["AS", "2S", "3S", "4S"]}), *table.passing_arm()]
    frames += [frames[0] // 2] * FPS
    knocked = [np.roll(frames[-1], 90, axis=1)] * FPS
    views = [watcher.see(frame, number / FPS).view for number, frame in enumerate(frames + knocked)]
    assert len(set(views[: len(frames)])) == 1 and len(set(views)) == 2


@pytest.mark.parametrize(("clip", "moves"), [("two-hands", False), ("hand-held-pile", True)])
def test_on_real_footage(shared, clip, moves):
    camera_motion, motion, moved = CameraMotion(), None, False
    for frame in every_frame(Video(str(shared / f"footage/{clip}.mp4"))):
        motion = motion or Motion(*frame.image.shape[1::-1])
        motion.update(frame.image)
        moved |= camera_motion.moved(motion.thumb, frame.t)
    assert moved == moves
