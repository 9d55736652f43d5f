"""Opens photos as people really have them."""

import os
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np

from vision.crop import Array

MOST_PIXELS = 210_000_000  # the largest phone cameras give 200 million
MOST_BYTES = 300_000_000
_MATTE = 96  # transparent parts become a table darker than a card


class BadPicture(ValueError):
    """The file cannot be read as a picture. The message says why."""


def _jpeg_size(data: bytes) -> tuple[int, int]:
    at = 2
    while data[at] == 0xFF:
        marker = data[at + 1]
        if 0xC0 <= marker <= 0xCF and marker not in (0xC4, 0xC8, 0xCC):
            return struct.unpack_from(">HH", data, at + 5)
        at += 1 if marker == 0xFF else 2 + struct.unpack_from(">H", data, at + 2)[0]
    return 0, 0


def _claimed_size(data: bytes) -> tuple[int, int]:
    """From the header alone, for the formats where a tiny file can unpack to gigabytes."""
    try:
        if data.startswith(b"\x89PNG"):
            return struct.unpack_from(">II", data, 16)
        return _jpeg_size(data) if data.startswith(b"\xff\xd8") else (0, 0)
    except (struct.error, IndexError):
        return 0, 0


def _require_size(one: int, other: int) -> None:
    if one * other > MOST_PIXELS:
        raise BadPicture(
            f"too large: {one * other // 10**6} megapixels, and the limit is {MOST_PIXELS // 10**6}"
        )


@contextmanager
def _hushed() -> Iterator[None]:
    """The image libraries print their complaints straight to the process's stderr."""
    if sys.stderr is None:
        yield
        return
    sys.stderr.flush()
    saved = os.dup(2)
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def _decode(data: bytes, flags: int) -> Array:
    try:
        with _hushed():
            image = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    except cv2.error:
        image = None
    if image is None and data[4:10] in (b"ftyphe", b"ftypmi"):
        raise BadPicture("HEIC is not supported: save the photo as JPEG")
    if image is None:
        raise BadPicture("not a picture, or a damaged one")
    _require_size(*image.shape[:2])
    return image


def open_picture(path: str | Path) -> Array:
    """A BGR image, the right way up."""
    try:
        with open(path, "rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise BadPicture((getattr(error, "strerror", None) or str(error)).lower()) from None
    if not data:
        raise BadPicture("the file is empty")
    if len(data) > MOST_BYTES:
        raise BadPicture(f"too large: the limit is {MOST_BYTES // 10**6} MB")
    _require_size(*_claimed_size(data))
    if not data.startswith(b"\xff\xd8"):
        raw = _decode(data, cv2.IMREAD_UNCHANGED)
        if raw.ndim == 3 and raw.shape[2] == 4 and raw[..., 3].min() < raw[..., 3].max():
            raw = cv2.convertScaleAbs(raw, alpha=1 / 257 if raw.dtype == np.uint16 else 1)
            cover = raw[..., 3].astype(np.float32) / 255
            colour = cv2.cvtColor(raw, cv2.COLOR_BGRA2BGR)
            return cv2.blendLinear(colour, np.full_like(colour, _MATTE), cover, 1 - cover)
    return _decode(data, cv2.IMREAD_COLOR)
