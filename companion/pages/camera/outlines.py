"""Draws where a camera sees cards: a frame for its view, and an outline for each card. Never a picture."""

from companion.pages.toolkit import theme
from companion.pages.toolkit.box import Box
from companion.pages.toolkit.scene import Point, Stroke
from companion.pages.toolkit.sketch import Sketch
from companion.pages.toolkit.theme import Look, Size
from companion.session.aim import Aim
from vision.sight import Advice, CardSpot

_VIEW = Look(theme.NIGHT, theme.CHALK, theme.MUTED)
_CARD_SHAPE = 0.7  # width over length
_MARGIN = 0.04  # a share of the frame, at which an outline that overflows it is cut off
_PEN, _THINNEST_PEN = 0.014, 1.2  # half a line's width, as a share of the frame's shorter side and in units
_LEAST_FOR_WORDS = 70  # the width of a frame that has room for them
# A mark in each corner of the frame, as on a viewfinder.
_CORNERS = tuple(
    ((x, y + down), (x, y), (x + across, y))
    for x, across in ((0.08, 0.08), (0.92, -0.08))
    for y, down in ((0.12, 0.14), (0.88, -0.14))
)


def _inside(share: float) -> float:
    return round(min(max(share, _MARGIN), 1 - _MARGIN), 3)


def _outline(spot: CardSpot, aspect: float, mirrored: bool) -> tuple[Point, ...]:
    x = 1 - spot.x if mirrored else spot.x
    across, down = spot.length * _CARD_SHAPE / aspect / 2, spot.length / 2
    left, right, top, bottom = map(_inside, (x - across, x + across, spot.y - down, spot.y + down))
    return (left, top), (right, top), (right, bottom), (left, bottom), (left, top)


def draw_aim(sketch: Sketch, box: Box, aim: Aim, faces_the_holder: bool = True) -> None:
    """Draw the view as large as fits. It is a mirror if the camera faces whoever holds the card."""
    frame = box.centred(box.h * aim.aspect, box.w / aim.aspect)
    side = min(frame.w, frame.h)
    sketch.panel(frame, _VIEW, radius=side * 0.1, name="aim")
    warning = Advice.FURTHER if aim.too_near else "Too far" if aim.too_far else ""
    ink, pen = theme.CORAL if warning else theme.GOLD, max(side * _PEN, _THINNEST_PEN)
    mirrored = faces_the_holder and not aim.looks_down
    strokes = [Stroke(theme.MUTED, pen / 2, corner) for corner in _CORNERS]
    strokes += [Stroke(ink, pen, _outline(spot, aim.aspect, mirrored)) for spot in aim.outlines]
    sketch.lines(frame, strokes, "aim")
    if warning and frame.w >= _LEAST_FOR_WORDS:
        row = frame.centred(frame.w * 0.9, side * 0.36)
        sketch.panel(row, theme.WARNING, warning, Size.LARGE, radius=row.h / 4, name="distance")
