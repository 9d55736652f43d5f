"""Draws one card: a face, a back, a joker, or a card from some other game."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from vision.crop import Array
from vision.deck import PIPS
from vision.synthetic.clutter import backdrop, write
from vision.synthetic.design import Design
from vision.synthetic.kit import Kit, any_colour, flat, paste, pick, stamp


@dataclass
class Drawn:
    image: Array
    card: str | None = None
    poses: list[Array] = field(default_factory=list)  # one for each index
    marks: Array = field(default_factory=lambda: np.zeros((0, 2)))  # rank, then suit: index space
    decoys: list[Array] = field(default_factory=list)  # poses of things that resemble an index


def upright(x: float, y: float, size: float) -> Array:
    return np.array([[size, 0, x - 0.5], [0, size, y - 0.5]])


def _both_ways(poses: list[Array], image: Array) -> list[Array]:
    far_corner = np.array([[0, 0, image.shape[1] - 1], [0, 0, image.shape[0] - 1]])
    return poses + [far_corner - pose for pose in poses]


def _blank(design: Design, height: int) -> Array:
    return flat(round(height * design.aspect), height, design.paper)


def _symbol(image: Array, design: Design, mask: Array, at: Array, tall: float, ink: Array) -> None:
    stamp(image, mask, at.tolist(), (tall * design.suit_stretch * _aspect(mask), tall), ink)


def _aspect(mask: Array) -> float:
    return float(mask.shape[1] / mask.shape[0])


def _bend(rng: Generator, mask: Array) -> Array:
    """Shift a glyph's waist and let part of its ink run thin, so no glyph is ever seen twice."""
    height, width = mask.shape
    run = np.linspace(0, 1, height)
    rows = (run + rng.normal(0, 0.04) * np.sin(np.pi * run)).clip(0, 1) * (height - 1)
    bent = mask[rows.round().astype(int)]
    if rng.random() < 0.2:
        fade = cv2.resize(rng.uniform(0.45, 1.2, (3, 3)).clip(max=1), (width, height))
        bent = (bent * fade).astype(np.uint8)
    return np.asarray(bent)


def _turn_over(image: Array) -> None:
    """Repeat the top half upside down, as court cards do."""
    half = len(image) // 2
    image[-half:] = cv2.flip(image[:half], -1)


def _figure(rng: Generator, kit: Kit, width: int, height: int) -> Array:
    if kit.courts and rng.random() < 0.92:
        art = pick(rng, kit.courts)
        art = art if rng.random() < 0.5 else cv2.flip(art, 1)
        return cv2.resize(art, (width, height), interpolation=cv2.INTER_AREA)
    art = np.full((height, width, 3), 255, np.uint8)
    inks = ((40, 40, 210), (40, 190, 240), (150, 70, 30), (30, 30, 30))
    for _ in range(40):
        centre = rng.uniform((0.25, 0.3), (0.8, 1))
        patch = ((centre + rng.normal(0, 0.11, (3, 2))) * (width, height)).astype(np.int32)
        cv2.fillPoly(art, [patch], pick(rng, inks), cv2.LINE_AA)
    return art


def _court(rng: Generator, kit: Kit, design: Design, image: Array, suit: str, edge: float) -> Array:
    height, width = image.shape[:2]
    left = int(min(edge + rng.uniform(0, 0.02) * height, width * 0.34))
    top = int(height * rng.uniform(0.06, 0.13) * (1.7 if design.rank_height > 0.13 else 1))
    art = _figure(rng, kit, width - 2 * left, height // 2 - top)
    paste(image, cv2.transform(art, np.diag(design.paper / 255)), left, top)
    tall = design.pip_height * height * rng.uniform(0.75, 1)
    at = np.array([left + tall * 0.58, top + tall * 0.68])
    if rng.random() < 0.25:
        at[0] = width - at[0]
    if rng.random() < 0.92:
        _symbol(image, design, cv2.dilate(design.pips[suit], np.ones((9, 9))), at, tall * 1.15, design.paper)
        _symbol(image, design, design.pips[suit], at, tall, design.inks[suit])
    if rng.random() < 0.75:
        line = pick(rng, (design.inks["S"], design.inks[suit], np.array([160, 80, 40])))
        cv2.rectangle(image, (left, top), (width - left, height), line.tolist(), 1 + height // 350)
    _turn_over(image)
    return at


def _pips(rng: Generator, kit: Kit, design: Design, image: Array, card: str) -> list[Array]:
    rank, suit = card[:-1], card[-1]
    size = np.array(image.shape[1::-1])
    places = PIPS[rank] if design.face == "pips" else [(0, 0)]
    if rank == "8" and len(places) > 1 and rng.random() < 0.12:
        places = PIPS["10"][:8]
    tall = design.pip_height * size[1]
    ornate = len(places) == 1 and rng.random() < (0.9 if suit == "S" else 0.2)
    tall *= rng.uniform(1.3, 3) if ornate else 1
    centres = [size * (0.5 + (0.5 - np.array(design.pip_inset)) * place) for place in places]
    for place, at in zip(places, centres, strict=True):
        mask = design.pips[suit]
        _symbol(image, design, mask if place[1] <= 0 else cv2.flip(mask, 0), at, tall, design.inks[suit])
    if ornate and suit == "S":  # the maker's crest
        for _ in range(rng.integers(4, 30)):
            x, y = size / 2 + rng.normal(0, tall / 5, 2)
            ink = pick(rng, (design.paper, design.paper, design.inks["S"])).tolist()
            cv2.circle(
                image, (int(x), int(y)), int(tall * rng.uniform(0.03, 0.18)), ink, pick(rng, (1, 1, 2, -1))
            )
        for row in range(rng.integers(4)):
            write(
                rng,
                kit,
                image,
                (size[0] * 0.28, size[1] * (0.74 + 0.05 * row)),
                size[1] * 0.03,
                design.inks["S"],
                11,
            )
    return centres


def _face(rng: Generator, kit: Kit, design: Design, image: Array, card: str, edge: float) -> list[Array]:
    """Draw all but the indices, and say where the pips went."""
    height, width = image.shape[:2]
    left, top = int(min(edge + 2, width * 0.35)), int(height * 0.14)
    if design.face == "blank":
        return []
    if design.face == "picture":
        paste(image, backdrop(rng, kit, width - 2 * left, height - 2 * top), left, top)
        return []
    if design.face == "barcode":
        for y in rng.uniform(0.42, 0.58, 7) * height:
            cv2.line(image, (width // 3, int(y)), (width * 2 // 3, int(y)), (40, 40, 60), 1 + height // 150)
        return []
    if design.face == "pips" and card[:-1] not in PIPS:
        return [_court(rng, kit, design, image, card[-1], edge)]
    if design.framed:
        box = (left, top), (width - left, height - top)
        cv2.rectangle(image, *box, (design.paper * (rng.uniform(0.7, 1), 0.98, 1)).tolist(), -1)
        cv2.rectangle(image, *box, design.inks["S"].tolist())
    return _pips(rng, kit, design, image, card)


def _wear(rng: Generator, design: Design, image: Array) -> Array:
    height, width = image.shape[:2]
    cells = int(rng.integers(12, 70))
    rubbed = cv2.resize(rng.random((cells, cells), np.float32), (width, height)) ** 2 * design.wear
    return cv2.blendLinear(image, flat(width, height, design.paper), 1 - rubbed, rubbed)


def draw_face(rng: Generator, kit: Kit, design: Design, card: str, height: int) -> Drawn:
    rank, suit = card[:-1], card[-1]
    image, ink = _blank(design, height), design.inks[suit]
    unit = design.rank_height * height
    mask = _bend(rng, design.rank_mask(rank))
    usual = design.rank_width
    if rank == "10":
        wide = usual * design.ten_width
    else:
        wide = min(usual * _aspect(mask) / _aspect(design.typeface["8"]), usual * 1.35, 0.98)
    column = max(usual, wide * 0.85, design.suit_height * 0.8)
    x, y = (design.side_margin + column / 2) * unit, (design.top_margin + 0.5) * unit
    reach = design.suit_gap + design.suit_height / 2
    to_suit = np.array([wide / 2 + reach, 0] if design.beside else [0, 0.5 + reach])
    pips = _face(rng, kit, design, image, card, x + max(wide, column) * unit / 2)

    columns = [x, image.shape[1] - x] if design.four_corners else [x]
    small_suit = _bend(rng, design.suits[suit])
    rank_ink = ink + (design.paper - ink) * (1 - design.rank_ink)
    tail = rng.uniform(1, 1.16) if rank == "Q" else 1
    if kit.term and design.beside:  # keep the suit on the card
        to_suit[0] = min(to_suit[0], (image.shape[1] - x) / unit - design.suit_height * 0.5)
    for _ in range(2):
        for across in columns:
            stamp(image, mask, (across, y + (tail - 1) * unit / 2), (wide * unit, unit * tail), rank_ink)
            at = (across, y) + to_suit * unit
            _symbol(image, design, small_suit, at, design.suit_height * unit, ink)
        image = cv2.flip(image, -1)

    grid = np.array([(i, j) for i in (-0.36, -0.12, 0.12, 0.36) for j in (-0.36, 0, 0.36)])
    marks = np.r_[grid * (wide, 1), to_suit + grid * design.suit_height * 0.8]
    decoys = [upright(at[0], at[1], unit * rng.uniform(0.8, 2.2)) for at in pips]
    poses = _both_ways([upright(across, y, unit) for across in columns], image)
    image = _wear(rng, design, image) if design.wear else image
    return Drawn(image, card, poses, marks, _both_ways(decoys, image))


def draw_back(rng: Generator, kit: Kit, design: Design, height: int) -> Drawn:
    image = _blank(design, height)
    border = int(height * rng.uniform(0, 0.06))
    size = (image.shape[1] - 2 * border, height - 2 * border)
    if kit.backs and rng.random() < 0.8:
        art = cv2.resize(pick(rng, kit.backs), size, interpolation=cv2.INTER_AREA)
    else:
        art = flat(*size, any_colour(rng) * 0.7)
        for x in range(-height, height, max(height // 20, 3)):
            cv2.line(art, (x, 0), (x + height, height), design.paper.tolist())
            cv2.line(art, (x + height, 0), (x, height), design.paper.tolist())
    paste(image, art[..., rng.permutation(3)], border, border)
    return Drawn(image, decoys=_both_ways([upright(height * 0.08, height * 0.1, height * 0.1)], image))


def draw_joker(rng: Generator, kit: Kit, design: Design, height: int) -> Drawn:
    image, ink = _blank(design, height), design.inks[pick(rng, "SH")]
    width = image.shape[1]
    paste(image, _figure(rng, kit, width * 3 // 5, height // 3), width // 5, height // 6)
    unit = height * rng.uniform(0.05, 0.1)
    letters = pick(rng, kit.alphabets)
    for row, letter in enumerate("JOKER"):
        mask = letters.get(letter, letters["0"])
        stamp(image, mask, (unit * 0.8, unit * (1 + row * 1.12)), (unit * 0.65, unit), ink)
    _turn_over(image)
    decoys = [upright(unit * 0.8, unit * (1 + row * 1.12), unit) for row in (0, 0, 1, 2)]
    return Drawn(image, decoys=_both_ways(decoys, image))


def draw_stranger(rng: Generator, kit: Kit, design: Design, height: int) -> Drawn:
    """A numbered card with no suit, as in children's games."""
    image, colour = _blank(design, height), any_colour(rng)
    width, ink = image.shape[1], design.paper
    if rng.random() < 0.7:
        border = int(height * rng.uniform(0.02, 0.06))
        cv2.rectangle(image, (border, border), (width - border, height - border), colour.tolist(), -1)
        oval = (width // 2, height // 2), (width // 3, height * 2 // 5)
        cv2.ellipse(image, *oval, 25, 0, 360, ink.tolist(), pick(rng, (-1, 3)), cv2.LINE_AA)
    else:
        ink = colour * 0.6
    mask, unit = design.rank_mask(pick(rng, "23456789A")), height * rng.uniform(0.09, 0.16)
    stamp(image, mask, (unit, unit * 1.1), (unit * 0.7, unit), ink)
    if rng.random() < 0.4:
        cv2.line(
            image, (int(unit * 0.7), int(unit * 1.8)), (int(unit * 1.3), int(unit * 1.8)), ink.tolist(), 2
        )
    _turn_over(image)
    stamp(image, mask, (width / 2, height / 2), (unit * 2, unit * 3), any_colour(rng))
    decoys = [upright(unit, unit * 1.1, unit), upright(width / 2, height / 2, unit * 3)]
    return Drawn(image, decoys=_both_ways(decoys, image))
