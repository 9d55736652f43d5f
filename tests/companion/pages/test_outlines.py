import pytest

from companion.pages.camera.outlines import draw_aim
from companion.pages.toolkit.box import Box
from companion.pages.toolkit.sketch import Sketch
from companion.session.aim import Aim
from vision.sight import CardSpot

ON_THE_LEFT = (CardSpot(0.2, 0.5, 0.4),)


def drawn(aim, **options):
    sketch = Sketch(upright=False, animate=False)
    draw_aim(sketch, Box(0, 0, 160, 160), aim, **options)
    return {node.name: node for node in sketch.nodes}


def outline(aim, **options):
    """Its left, top, right and bottom, as shares of the frame."""
    xs, ys = zip(*drawn(aim, **options)["lines aim"].strokes[-1].points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def test_a_camera_that_faces_the_holder_is_a_mirror_and_no_other_is():
    assert outline(Aim(ON_THE_LEFT))[0] > 0.5
    assert outline(Aim(ON_THE_LEFT), faces_the_holder=False)[2] < 0.5
    assert outline(Aim(ON_THE_LEFT, looks_down=True))[2] < 0.5


@pytest.mark.parametrize("aspect", [16 / 9, 9 / 16])
def test_the_frame_has_the_cameras_shape_and_the_outline_a_cards(aspect):
    aim = Aim((CardSpot(0.5, 0.5, 0.4),), aspect=aspect)
    frame, (left, top, right, bottom) = drawn(aim)["panel aim"].box, outline(aim)
    assert frame.w / frame.h == pytest.approx(aspect)
    assert (right - left) * frame.w / ((bottom - top) * frame.h) == pytest.approx(0.7, abs=0.01)


def test_an_outline_stays_inside_the_frame():
    assert all(0 < edge < 1 for edge in outline(Aim((CardSpot(0.9, 0.5, 2.3),))))


def test_too_near_and_too_far_are_said_in_words():
    assert drawn(Aim(too_near=True))["panel distance"].words.text == "Too close"
    assert drawn(Aim(too_far=True))["panel distance"].words.text == "Too far"
    assert "panel distance" not in drawn(Aim(ON_THE_LEFT))
