"""Reads a message's body, and rejects one that is malformed or past a limit."""

import json
import struct
from http import HTTPStatus
from typing import Any

from companion.pages.toolkit.scene import Point
from companion.web import limits
from companion.web.protocol.rejected import BadMessage, Rejected

# A JPEG is a run of segments, each with a marker and a length. These are the markers.
_JPEG_START = b"\xff\xd8"
_BEFORE_THE_SIZE = {0xFFC4, 0xFFDB, 0xFFDD, 0xFFFE, *range(0xFFE0, 0xFFF0)}  # tables, comments and metadata
_WITH_THE_SIZE = {0xFFC0, 0xFFC1, 0xFFC2}  # a baseline, extended or progressive picture
_SEGMENT = struct.Struct(">HHxHH")  # its marker and length, and then the height and width if it has them
_MARKER_BYTES = 2  # which the length leaves out
_MOST_SEGMENTS = 100  # before the size; a browser writes about five


def require_length(length: int, most: int) -> None:
    if length > most:
        raise Rejected(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"At most {most:,} bytes")


def read_fields(body: bytes, **kinds: type) -> list[Any]:
    """Give the values of these keys of a JSON object, each of which must be of its kind."""
    try:
        sent = json.loads(body)
    except (ValueError, RecursionError):
        raise BadMessage("The body is not JSON") from None
    for key, kind in kinds.items():
        if not isinstance(sent, dict) or type(sent.get(key)) is not kind:
            raise BadMessage(f"{key} must be of type {kind.__name__}")
    return [sent[key] for key in kinds]


def read_screen(body: bytes) -> Point:
    """Give a window's width and height, in pixels."""
    width, height = read_fields(body, width=int, height=int)
    least, most = limits.SCREEN
    if not (least <= width <= most and least <= height <= most):
        raise BadMessage(f"a screen is from {least} to {most:,} pixels each way")
    return width, height


def _pixels_in(jpeg: bytes) -> int:
    """Count a JPEG's pixels by its header, or give 0. The site's referee has no Pillow to do it."""
    if not jpeg.startswith(_JPEG_START):
        return 0
    at = len(_JPEG_START)
    for _ in range(_MOST_SEGMENTS):
        if at + _SEGMENT.size > len(jpeg):
            break
        marker, length, height, width = _SEGMENT.unpack_from(jpeg, at)
        if marker in _WITH_THE_SIZE:
            return int(width * height)
        if marker not in _BEFORE_THE_SIZE:
            break
        at += _MARKER_BYTES + length
    return 0


def require_frame(jpeg: bytes) -> None:
    """Judge a frame by its header, so that nothing large is ever decoded."""
    pixels = _pixels_in(jpeg)
    if not pixels:
        raise BadMessage("a frame must be a JPEG")
    if pixels > limits.FRAME_PIXELS:
        raise Rejected(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"At most {limits.FRAME_PIXELS:,} pixels")
