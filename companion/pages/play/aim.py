"""The corner of a game's screen that shows where the camera sees cards. It moves no key, and hides none."""

from companion.pages.camera.outlines import draw_aim
from companion.pages.toolkit.box import GAP, Box
from companion.pages.toolkit.scene import CardNode, Key, Text
from companion.pages.toolkit.sketch import Sketch
from companion.session.aim import Aim
from companion.session.public import Watching

_SMALL, _LARGE = 86, 190  # widths, at rest and while someone is aiming a card
_TALLEST = 140
_FOR_THE_STATUS = 230  # the width that is left for it


def beside_the_status(bar: Box, status: Box, watching: Watching) -> tuple[Box, Box]:
    """Give the aim's corner, and what is left of `status`. `bar` is what the top row's keys leave free."""
    is_upright = status != bar
    if is_upright and bar.w >= _SMALL:  # the corner spans both rows, so it is large at all times
        corner, status = status.right(min(bar.w, _LARGE))
        return Box(corner.x, bar.y, corner.w, corner.y + corner.h - bar.y), status
    is_aiming = watching.aim.outlines and (watching.seen or watching.aim.too_near)
    return status.right(max(min(_LARGE, status.w - _FOR_THE_STATUS), _SMALL) if is_aiming else _SMALL)


def _room_below(sketch: Sketch, corner: Box) -> float:
    """The height that the corner may have before it would hide a key, a card or words."""
    boxes = (node.box for node in sketch.nodes if isinstance(node, Key | CardNode | Text))
    under = (box for box in boxes if box.x < corner.x + corner.w and corner.x < box.x + box.w)
    return min((box.y - GAP - corner.y for box in under if box.y > corner.y), default=_TALLEST)


def draw_in_corner(sketch: Sketch, corner: Box, aim: Aim) -> None:
    """Draw it after the table top, since it reaches down over any bare felt."""
    tall = min(corner.w / aim.aspect, max(corner.h, min(_room_below(sketch, corner), _TALLEST)))
    draw_aim(sketch, corner._replace(h=tall).right(tall * aim.aspect)[0], aim)
