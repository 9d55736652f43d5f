"""Draws a card: a face, or a back, box, joker or stranger that is not to be read."""

import cv2
from numpy.random import Generator

from vision.synthetic.clutter import backdrop, write
from vision.synthetic.design import Design
from vision.synthetic.face import Drawn, blank, both_ways, draw_face, figure, print_art, turn_over, upright
from vision.synthetic.kit import Kit, any_colour, flat, paste, pick, sometimes, stamp

_STRANGE_LETTERS = "CCCFGLMNPSUXYZЖПΣ"
_STRANGE_NUMBERS = ("11", "12", "13", "14", "16", "17", "19", "21")


def draw_back(rng: Generator, kit: Kit, design: Design, height: int) -> Drawn:
    image = blank(design, height)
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
    return Drawn(image, decoys=both_ways([upright(height * 0.08, height * 0.1, height * 0.1)], image))


def draw_joker(rng: Generator, kit: Kit, design: Design, height: int) -> Drawn:
    image, ink = blank(design, height), design.inks[pick(rng, "SH")]
    width = image.shape[1]
    print_art(rng, design, image, figure(rng, kit, width * 3 // 5, height // 3), width // 5, height // 6)
    unit = height * rng.uniform(0.05, 0.1)
    letters = pick(rng, kit.alphabets)
    for row, letter in enumerate(pick(rng, ("JOKER", "JOKER", "Joker", "JOLLY", "J★", "$"))):
        mask, tall = letters.get(letter, letters["0"]), unit * (0.75 if letter.islower() else 1)
        stamp(image, mask, (unit * 0.8, unit * (1 + row * 1.12)), (unit * 0.65, tall), ink)
    turn_over(image)
    decoys = [upright(unit * 0.8, unit * (1 + row * 1.12), unit) for row in (0, 0, 1, 2)]
    return Drawn(image, decoys=both_ways(decoys, image))


def draw_stranger(rng: Generator, kit: Kit, design: Design, height: int) -> Drawn:
    """A numbered card with no suit, as in children's games."""
    image, colour = blank(design, height), any_colour(rng)
    width, ink = image.shape[1], design.paper
    if rng.random() < 0.7:
        border = int(height * rng.uniform(0.02, 0.06))
        cv2.rectangle(image, (border, border), (width - border, height - border), colour.tolist(), -1)
        oval = (width // 2, height // 2), (width // 3, height * 2 // 5)
        cv2.ellipse(image, *oval, 25, 0, 360, ink.tolist(), pick(rng, (-1, 3)), cv2.LINE_AA)
    else:
        ink = colour * 0.6
    mask, unit = design.rank_mask(pick(rng, "123456789ABDEHRTVW")), height * rng.uniform(0.09, 0.16)
    stamp(image, mask, (unit, unit * 1.1), (unit * 0.7, unit), ink)
    if rng.random() < 0.4:
        cv2.line(
            image, (int(unit * 0.7), int(unit * 1.8)), (int(unit * 1.3), int(unit * 1.8)), ink.tolist(), 2
        )
    turn_over(image)
    stamp(image, mask, (width / 2, height / 2), (unit * 2, unit * 3), any_colour(rng))
    decoys = [upright(unit, unit * 1.1, unit), upright(width / 2, height / 2, unit * 3)]
    return Drawn(image, decoys=both_ways(decoys, image))


def draw_box(rng: Generator, kit: Kit, design: Design, height: int) -> Drawn:
    """A deck's box: words, often over one large suit."""
    image, ink = blank(design, height), design.inks[pick(rng, "SH")]
    width = image.shape[1]
    if sometimes(rng, 0.4):
        image, ink = backdrop(rng, kit, width, height), any_colour(rng)
    if sometimes(rng, 0.6):
        size = height * rng.uniform(0.15, 0.5)
        stamp(image, design.pips[pick(rng, "SSHDC")], (width / 2, height * 0.52), (size * 0.85, size), ink)
    spots = []
    for y in (0.12, 0.24, 0.8, 0.9):
        tall = height * rng.uniform(0.04, 0.12)
        spots += write(rng, kit, image, (width * 0.08, height * y), tall, ink, int(width / tall))
    return Drawn(image, decoys=[upright(*spot) for spot in spots])


def draw_strange_rank(rng: Generator, kit: Kit, design: Design, height: int) -> Drawn:
    """A suited card whose rank no game here has, such as a cavalier or a twelve."""
    letters = [letter for letter in _STRANGE_LETTERS if letter in design.typeface]
    if sometimes(rng, 0.25) or not letters:
        return draw_face(
            rng, kit, design, pick(rng, ("10", "J")) + pick(rng, "SHDC"), height, pick(rng, _STRANGE_NUMBERS)
        )
    letter = pick(rng, letters)
    return draw_face(rng, kit, design, pick(rng, "JJJJJA") + pick(rng, "SHDC"), height, letter)
