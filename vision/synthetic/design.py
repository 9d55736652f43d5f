"""A deck's design. Every scene gets a new one: the variety is what makes a strange deck read."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.crop import Array
from vision.synthetic.kit import Glyphs, Kit, pick
from vision.synthetic.lettering import TALL, trim


@dataclass(frozen=True)
class Design:
    """Lengths are shares of the card's height unless they say otherwise."""

    typeface: Glyphs
    suits: Glyphs
    pips: Glyphs
    inks: dict[str, Array]
    paper: Array
    aspect: float
    rank_height: float
    rank_width: float  # in rank heights, as are the next six
    ten_width: float
    ten_gap: float
    suit_height: float
    suit_gap: float
    side_margin: float
    top_margin: float
    weight: int  # pixels added to or taken from each stroke
    suit_stretch: float
    beside: bool  # the suit stands beside the rank, not under it
    four_corners: bool
    face: str  # "pips", "one pip", "picture", "barcode" or "blank"
    pip_height: float
    pip_inset: tuple[float, float]
    framed: bool
    wear: float
    rank_ink: float = 1  # thin ranks come out paler than solid pips

    def rank_mask(self, rank: str) -> Array:
        glyphs = [self.typeface[character] for character in rank]
        if rank == "10":
            glyphs.insert(1, np.zeros((TALL, round(self.ten_gap * TALL)), np.uint8))
        mask = np.hstack(glyphs)
        pen = np.ones((abs(self.weight) + 1,) * 2, np.uint8)
        if self.weight > 0:
            return cv2.dilate(np.pad(mask, self.weight // 2), pen)
        thinner = cv2.erode(mask, pen)
        return cv2.addWeighted(thinner, 0.7, mask, 0.3, 0)  # hairlines fade but never vanish


def _inks(rng: Generator, four_colours: float = 0.07) -> dict[str, Array]:
    black = rng.uniform(5, 60) + rng.uniform(-5, 12, 3)
    low = rng.uniform(5, 75)
    red = np.array([low + rng.uniform(-5, 25), low + rng.uniform(-5, 12), rng.uniform(135, 250)])
    inks = {"S": black, "H": red, "D": red, "C": black}
    if rng.random() < four_colours:
        blue, orange = rng.uniform((130, 30, 0), (230, 120, 50)), np.array([20.0, 130, 240])
        inks["D"] = blue if rng.random() < 0.85 else orange
        inks["C"] = rng.uniform((10, 90, 0), (90, 170, 60))
    return inks


def _reshape(rng: Generator, mask: Array) -> Array:
    """Pinch or swell a suit along its height: a sharper tip, a thinner stalk, fuller lobes."""
    height, width = mask.shape
    swell = cv2.resize(rng.normal(1, 0.13, (5, 1)).clip(0.6, 1.4), (1, height), interpolation=cv2.INTER_CUBIC)
    rows, columns = np.mgrid[:height, : width * 3 // 2].astype(np.float32)
    columns = ((columns - width * 0.75) / swell + width / 2).astype(np.float32)
    return trim(cv2.remap(mask, columns, rows, cv2.INTER_LINEAR))


def _odder(rng: Generator, kit: Kit, design: Design) -> Design:
    u = rng.uniform
    if kit.sometimes(rng, 0.6):
        suits, pips = (
            {suit: _reshape(rng, mask) for suit, mask in s.items()} for s in (design.suits, design.pips)
        )
        design = replace(design, suits=suits, pips=pips, suit_stretch=u(0.7, 1.08))
    if kit.sometimes(rng, 0.22):
        design = replace(design, rank_ink=u(0.5, 0.95), weight=-int(rng.integers(3)))
    if kit.sometimes(rng, 0.09, term=2):
        design = replace(design, inks=_inks(rng, four_colours=1))
    if kit.sometimes(rng, 0.14, term=2):  # colours so dark that the shape must tell the suit
        black, depth = design.inks["S"], u(0.15, 0.6)
        design = replace(design, inks={s: black + (ink - black) * depth for s, ink in design.inks.items()})
    if design.rank_height < 0.1 and kit.sometimes(rng, 0.15, term=2):  # pips that crowd the index
        design = replace(design, pip_inset=(u(0.21, 0.27), u(0.13, 0.18)), four_corners=rng.random() < 0.6)
    if kit.sometimes(rng, 0.08) or kit.sometimes(
        rng, 0.03, term=2
    ):  # a casino deck, made to be read from the ceiling
        height = u(0.2, 0.3)
        return replace(
            design,
            beside=True,
            four_corners=False,
            face=pick(rng, ("barcode", "barcode", "blank")),
            rank_height=height,
            rank_width=u(0.6, 0.85),
            ten_width=u(1, 1.25),
            suit_height=u(0.85, 1.1),
            suit_gap=u(0.05, 0.1) / height - 0.05,
            side_margin=u(0.1, 0.25),
            top_margin=u(0.1, 0.3),
            aspect=u(0.68, 0.8),
            weight=int(pick(rng, (0, 2, 4))),
        )
    if kit.sometimes(rng, 0.13):  # so that the index alone must do
        return replace(design, face=pick(rng, ("blank", "picture")))
    return design


def random_design(rng: Generator, kit: Kit, plain: bool = False) -> Design:
    """`plain` keeps to the common kind of deck: two standard indices and a face of pips."""
    u = rng.uniform
    beside = not plain and rng.random() < 0.05
    jumbo = not plain and rng.random() < (0.7 if beside else 0.13)
    height = u(0.13, 0.26 if beside else 0.21) if jumbo else u(0.068, 0.122)
    suits = pick(rng, pick(rng, kit.suits))
    face = "pips" if plain or rng.random() < 0.9 else pick(rng, ("one pip", "picture", "barcode"))
    if beside and height > 0.2:
        face = pick(rng, ("barcode", "one pip"))
    design = Design(
        typeface=pick(rng, pick(rng, kit.typefaces)),
        suits=suits,
        pips=suits if rng.random() < 0.7 else pick(rng, pick(rng, kit.suits)),
        inks=_inks(rng),
        paper=u(225, 255) - np.array([u(0, 25) * rng.random(), u(0, 6), u(0, 6)]),
        aspect=u(0.62, 0.735),
        rank_height=height,
        rank_width=u(0.48, 0.8),
        ten_width=u(1, 1.5),
        ten_gap=u(0.06, 0.22),
        suit_height=u(0.75, 1.1) if beside else u(0.55, 0.95),
        suit_gap=u(0.15, 0.5) if beside else u(0.06, 0.34),
        side_margin=u(0.12, 0.35) if jumbo else u(0.14, 0.55),
        top_margin=u(0.15, 0.4) if jumbo else u(0.25, 0.7),
        weight=int(pick(rng, (-2, -1, 0, 0, 0, 0, 2, 2, 4))),
        suit_stretch=u(0.76, 1.06),
        beside=beside,
        four_corners=not (plain or jumbo or beside) and rng.random() < 0.17,
        face=face,
        pip_height=u(0.085, 0.13) if jumbo else u(0.14, 0.205),
        pip_inset=(u(0.33, 0.39), u(0.26, 0.33)) if jumbo else (u(0.265, 0.33), u(0.165, 0.225)),
        framed=rng.random() < (0.5 if jumbo else 0.04),
        wear=u(0.2, 0.85) if not plain and rng.random() < 0.15 else 0,
    )
    return design if plain else _odder(rng, kit, design)
