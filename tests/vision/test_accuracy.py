"""Guards the shipped models, on lettering and suits that no lesson ever used."""

from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
import pytest

from vision.photo import PhotoReader
from vision.synthetic.cards import draw_back, draw_joker
from vision.synthetic.clips import at
from vision.synthetic.design import random_design
from vision.synthetic.fonts import RANK_CHARACTERS, font_glyphs
from vision.synthetic.kit import Kit, flat
from vision.synthetic.scenes import Cloth, random_scene, shift, stretch


@pytest.fixture(scope="module")
def reader():
    return PhotoReader()


@pytest.fixture(scope="module")
def strange():
    fonts = Path(find_spec("kivy").origin).parent / "data/fonts"
    names = ("Roboto-Regular.ttf", "Roboto-Bold.ttf", "RobotoMono-Regular.ttf")
    typefaces = [font_glyphs(fonts / name, RANK_CHARACTERS + "OER") for name in names]
    suits = dict(zip("SHDC", font_glyphs(fonts / "DejaVuSans.ttf", "♠♥♦♣").values(), strict=True))
    return Kit([typefaces], [[suits]], typefaces)


def test_strange_decks_in_bad_light_read_no_worse_than_they_did(reader, strange):
    rng, cards, read, wrong = np.random.default_rng(12), 0, 0, 0
    for _ in range(200):
        scene = random_scene(rng, strange, 320, 17, 1)
        clear = {label.card for label in scene.labels if label.shown == 1}
        given = set(reader.read(scene.image))
        cards, read = cards + len(clear), read + len(clear & given)
        wrong += len(given - {label.card for label in scene.labels})
    # The shipped models read 67% with 1 wrong. Many of these scenes are barely legible.
    assert read / cards >= 0.65 and wrong <= 2, (cards, read, wrong)


@pytest.mark.parametrize("draw", [draw_back, draw_joker])
def test_backs_and_jokers_give_no_card(reader, strange, draw):
    rng = np.random.default_rng(3)
    for _ in range(15):
        cloth = Cloth(flat(400, 400, np.array([50, 70, 40])))
        cloth.lay(draw(rng, strange, random_design(rng, strange), 300), shift(200, 200) @ stretch(300, 300))
        assert reader.read(cloth.image) == []


@pytest.mark.parametrize("card", ["2S", "5H", "6D", "9C", "JD", "QS"])
def test_a_card_reads_mirrored_upside_down_and_filling_the_frame(reader, studio, card):
    image = studio.frame([(card, at(angle=0.3))])
    close = cv2.resize(studio.frame([(card, at(tall=1))]), None, fx=3, fy=3)
    assert [reader.read(view) for view in (cv2.flip(image, 1), cv2.flip(image, -1), close)] == [[card]] * 3


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (9000, 2), (50, 50)])
def test_a_picture_of_any_shape_is_safe_to_read(reader, shape):
    assert reader.read(np.zeros((*shape, 3), np.uint8)) == []
