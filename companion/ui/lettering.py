"""Fits text to a space. It is never markup, so a name is only ever a name."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import kivy
from kivy.core.text import Label

_FONTS = Path(kivy.kivy_data_dir) / "fonts"
_CJK_FONTS = (
    "/system/fonts/NotoSansCJK-Regular.ttc",
    "C:/Windows/Fonts/msyh.ttc",
    "/System/Library/Fonts/Hiragino Sans GB.ttc",
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
)
_SIZES = (96, 72, 60, 48, 40, 34, 28, 24, 20, 18, 16, 14, 13, 12)  # few, because each is a font to open
_LEADING = 1.18
_MEASURED_AT = 64


class Lettering(NamedTuple):
    label: Any
    whole: bool  # False if the end had to be cut off


@cache
def _cjk_font() -> str | None:
    return next((font for font in _CJK_FONTS if Path(font).exists()), None)


def _font(text: str, bold: bool) -> str:
    if re.search("[\u2e80-\ud7ff]", text) and (font := _cjk_font()):
        return font
    if re.search("[^\0-\u052f\u2010-\u2026\u2039\u2212]", text):  # suits, arrows and most other scripts
        return str(_FONTS / "DejaVuSans.ttf")
    return str(_FONTS / ("Roboto-Bold.ttf" if bold else "Roboto-Regular.ttf"))


@cache
def _ruler(font: str) -> Any:
    label = Label(font_name=font, font_size=_MEASURED_AT)
    label.resolve_font_name()
    return label


@lru_cache(4096)
def _width(word: str, font: str) -> float:
    return float(_ruler(font).get_extents(word)[0] / _MEASURED_AT)


def _wrap(text: str, font: str, room: float) -> list[str] | None:
    """Lines no wider than `room` ems, or None if a word alone is."""
    lines = []
    for paragraph in text.split("\n"):
        line: list[str] = []
        used = 0.0
        for word in paragraph.split(" "):
            wide = _width(word, font)
            if wide > room:
                return None
            if line and used + wide > room:
                lines.append(" ".join(line))
                line, used = [], 0
            line.append(word)
            used += wide + _width(" ", font)
        lines.append(" ".join(line))
    return lines


@lru_cache(600)
def _render(text: str, font: str, pixels: int, align: str) -> Any:
    label = Label(text=text, font_name=font, font_size=pixels, halign=align)
    label.refresh()
    return label


def glyph(text: str, pixels: float) -> Any:
    """The texture of a rank or a symbol."""
    return _render(
        text,
        _font(text, True),
        min(size for size in (24, 48, 96, 192, 384) if size >= min(pixels, 384)),
        "center",
    ).texture


@lru_cache(600)
def fit(
    text: str, most: float, width: float, height: float, scale: float, bold: bool, align: str
) -> Lettering:
    """The largest lettering up to `most` that fits. Lengths are layout units, of `scale` pixels each."""
    font = _font(text, bold)
    for size in (size for size in _SIZES if size <= max(most, _SIZES[-1])):
        lines = _wrap(text, font, width / size * 0.97)
        if lines and len(lines) * size * _LEADING <= height:
            label = _render("\n".join(lines), font, round(size * scale), align)
            if label.texture.width <= width * scale and label.texture.height <= height * scale + 1:
                return Lettering(label, True)
    stem = text.removesuffix("…")
    if len(stem) < 2:
        return Lettering(_render(text, font, round(_SIZES[-1] * scale), align), False)
    shorter = stem[: len(stem) - max(len(stem) // 8, 1)].rstrip() + "…"
    return Lettering(fit(shorter, _SIZES[-1], width, height, scale, bold, align).label, False)
