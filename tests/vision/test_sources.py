import cv2
import numpy as np
import pytest

from tests.helpers import eventually, write_clip
from vision import nv21
from vision.feed import Feed
from vision.photo import PhotoReader
from vision.sources import Fault, Video, orient
from vision.synthetic.clips import at


def as_nv21(image):
    planar = cv2.cvtColor(image, cv2.COLOR_BGR2YUV_I420).ravel()
    luma, chroma = np.split(planar, [image.shape[0] * image.shape[1]])
    u, v = np.split(chroma, 2)
    return luma.tobytes() + np.c_[v, u].tobytes()


@pytest.mark.parametrize(
    ("sensor", "display", "front", "turn"),
    [
        (90, 0, False, 90),
        (90, 90, False, 0),
        (90, 270, False, 180),
        (270, 0, True, 270),
        (270, 90, True, 0),
        (270, 270, True, 180),
    ],
)
def test_an_android_frame_comes_out_upright_and_in_its_colours(studio, sensor, display, front, turn):
    upright = studio.frame([("6H", at(0.3))])
    raw = orient(upright, -turn)
    image = nv21.decode(as_nv21(raw), raw.shape[1], raw.shape[0], nv21.upright_turn(sensor, display, front))
    assert np.abs(image.astype(int) - upright).mean() < 4
    assert PhotoReader().read(image) == ["6H"]


def test_a_short_android_frame_is_refused():
    with pytest.raises(ValueError, match="needs 24 bytes"):
        nv21.decode(bytes(10), 4, 4, 0)


def test_a_slow_consumer_gets_only_the_newest_frame(tmp_path, studio):
    feed = Feed(Video(str(write_clip(tmp_path / "c.mp4", studio.empty(0.6)))))
    eventually(lambda: feed.fault is Fault.ENDED)
    assert feed.take(0).t == pytest.approx(8 / 15) and feed.take(0) is None
    feed.stop()
