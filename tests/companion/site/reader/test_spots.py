"""The site's reader places cards as the desktop's does, and knows when one is too close."""

import numpy as np

from tests.drivers.site.site_reader import SiteReader
from vision.sight import Advice, Mode
from vision.synthetic.clips import FPS, Studio, at


def test_a_card_is_too_close_and_then_is_placed_where_it_is(server, chromium):
    reader, studio = SiteReader(chromium, server), Studio()
    near, drawn_back = studio.frame([("KS", at(tall=1.6))]), studio.frame([("KS", at(0.4, 0, 0.5))])
    frames = [*studio.empty(1.2), *[near] * 2 * FPS, *[drawn_back] * FPS]
    sights = [reader.see(frame, number / FPS, Mode.SHOWN) for number, frame in enumerate(frames)]
    assert sights[-FPS - 1].advice is Advice.FURTHER and sights[-1].advice is None
    assert np.allclose(sights[-1].spots, [(0.725, 0.5, 0.5)], atol=0.05)
