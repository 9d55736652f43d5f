"""Glyph masks from font files. Needs Pillow, which playing does not."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.synthetic.kit import Glyphs
from vision.synthetic.lettering import trim

RANK_CHARACTERS = "0123456789JQKA"


def font_glyphs(path: Path, characters: str = RANK_CHARACTERS) -> Glyphs:
    font = ImageFont.truetype(path, 110)
    glyphs = {}
    for character in characters:
        page = Image.new("L", (220, 220))
        ImageDraw.Draw(page).text((40, 20), character, 255, font)
        glyphs[character] = trim(np.asarray(page))
    return glyphs
