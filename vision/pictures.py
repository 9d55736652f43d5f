"""Opens photos as people really have them.

Pillow is imported only when a photo is opened, so that play starts without loading it.
"""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

import cv2
import numpy as np

from vision.arrays import Array

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PIXELS = 210_000_000  # the largest phone cameras give 200 million
MOST_BYTES = 300_000_000
# Each gives its size before it is decoded. Pillow has others that do not, or that run a program.
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "AVIF", "HEIF", "JPEG2000", "PPM", "SUN")
_MATTE = (96, 96, 96)  # transparent parts become a table darker than a card


class BadPicture(ValueError):
    """The file cannot be read as a picture. The message says why."""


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


@contextmanager
def _opened(data: bytes) -> Iterator["Image"]:
    """Not yet decoded. Pillow's own size limit is below a large phone photo, so ours stands in for it."""
    from PIL import Image
    from pillow_heif import register_heif_opener

    register_heif_opener()
    limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as image:
            if (pixels := image.width * image.height) > MOST_PIXELS:
                raise BadPicture(
                    f"too large: {pixels // 10**6} megapixels, and the limit is {MOST_PIXELS // 10**6}"
                )
            yield image
    finally:
        Image.MAX_IMAGE_PIXELS = limit


def _as_bgr(image: "Image") -> Array:
    from PIL import Image

    if image.mode.startswith(("I", "F")):  # deep grey, which Pillow would clip to white
        grey = np.asarray(image, np.float32)
        return cv2.cvtColor(cv2.convertScaleAbs(grey, alpha=255 / (grey.max() or 1)), cv2.COLOR_GRAY2BGR)
    if image.has_transparency_data:
        image = image.convert("RGBA")
        least, most = image.getchannel("A").getextrema()
        if least != most:  # some programs write an alpha channel and leave it all at zero
            image = Image.alpha_composite(Image.new("RGBA", image.size, _MATTE), image)
    if image.mode != "RGB":
        image = image.convert("RGB")
    return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)


def _decode(data: bytes) -> Array:
    from PIL import ImageOps

    with _hushed(), warnings.catch_warnings(action="ignore"), _opened(data) as image:
        image.load()
        with suppress(Exception):  # damaged EXIF costs only the orientation
            ImageOps.exif_transpose(image, in_place=True)
        return _as_bgr(image)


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
    try:
        return _decode(data)
    except (BadPicture, ImportError):
        raise
    except Exception:  # each decoder has its own ways of failing
        raise BadPicture("not a picture, or a damaged one") from None
