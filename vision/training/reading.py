"""The reader's lessons: corners, things that resemble corners, and the loss."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from vision import crop
from vision.crop import Array, Pyramid, size_of, square
from vision.deck import CARDS
from vision.networks import Locator
from vision.synthetic.kit import Kit, pick, spread
from vision.synthetic.scenes import Scene, random_scene, shift, stretch, turn

SCENES, PASSES, BATCH = 1500, 5, 96
EXAMPLE = (1, 3, crop.HEIGHT, crop.WIDTH)
_NOT_AN_INDEX = -1


@dataclass(frozen=True)
class Spot:
    scene: Pyramid
    pose: Array
    card: int
    found: Array | None = None  # the pose that the locator gave


def _near_miss(rng: Generator, pose: Array) -> Array:
    """A real index, looked at wrongly: turned (which keeps 6 from 9), beside it, or off scale."""
    wrongly = pick(
        rng,
        (
            turn(rng.uniform(1.3, 5)),
            shift(0, rng.uniform(0, 1.2)) @ turn(np.pi),
            shift(0, rng.uniform(1, 1.4)),
            turn(rng.uniform(0, 7)) @ shift(rng.uniform(1.1, 3), 0) @ turn(rng.uniform(0, 7)),
            stretch(*[pick(rng, (0.35, 2.8))] * 2),
        ),
    )
    return np.asarray(pose @ wrongly)


def _blot(rng: Generator, image: Array, unit: float) -> Array:
    """A pose on a dark speck somewhere, which is what the locator mistakes for a rank."""
    size = unit * spread(rng, 0.5, 1.3)
    x, y = rng.integers(0, len(image) - 48, 2)
    green = image[y : y + 48, x : x + 48, 1].astype(np.float32)
    darkness = cv2.GaussianBlur(green, (0, 0), size * 0.7) - cv2.GaussianBlur(green, (0, 0), size * 0.25)
    across, down = cv2.minMaxLoc(darkness)[3]
    return np.asarray(shift(x + across, y + down) @ stretch(size, size) @ turn(rng.uniform(0, 7)))[:2]


def _spots(rng: Generator, scene: Scene, unit: float) -> list[Spot]:
    pyramid = Pyramid(scene.image)
    clear = [label for label in scene.labels if label.shown > 0.8]
    decoys = [label.pose for label in scene.labels if label.shown < 0.4 and rng.random() < 0.35]
    decoys += [_near_miss(rng, label.pose) for label in clear if rng.random() < 0.14]
    decoys.append(_blot(rng, scene.image, unit))
    if scene.decoys and rng.random() < 0.75:
        decoys.append(pick(rng, scene.decoys) @ turn(rng.uniform(0, 7) if rng.random() < 0.45 else 0))
    places = [label.pose[:, 2] for label in clear]
    decoys = [
        pose
        for pose in decoys
        if not any(
            np.hypot(*(pose[:, 2] - place)) < 0.6 * size_of(pose)
            and np.abs(np.linalg.solve(label.pose[:, :2], pose[:, :2]) - np.eye(2)).max() < 0.6
            for place, label in zip(places, clear, strict=True)
        )
    ]
    real = [Spot(pyramid, label.pose, CARDS.index(label.card)) for label in clear]
    return real + [Spot(pyramid, pose, _NOT_AN_INDEX) for pose in decoys]


def _scouted(rng: Generator, scene: Scene, spots: list[Spot], scout: Locator) -> list[Spot]:
    """Add what a half-trained locator finds: its own poses for real indices, and its phantoms."""
    pyramid, phantoms = Pyramid(scene.image), []
    boxes = [(level, (0, 0, pyramid.width >> level, pyramid.height >> level)) for level in (0, 1)]
    for score, pose in (find for level, box in boxes for find in scout.find(pyramid, level, box, 0.1)):
        for number, spot in enumerate(spots):
            if spot.card != _NOT_AN_INDEX and spot.found is None and _error(pose, spot.pose) < 0.7:
                spots[number] = replace(spot, found=pose)
        if all(_error(pose, label.pose) > 0.95 for label in scene.labels if label.shown >= 0.4):
            phantoms.append((score * rng.random(), Spot(pyramid, pose, _NOT_AN_INDEX, pose)))
    # An index that the locator cannot see is often too faint to read, and teaches guessing.
    kept = [spot for spot in spots if spot.found is not None or rng.random() < 0.55]
    return kept + [spot for _, spot in sorted(phantoms, key=lambda pair: -pair[0])[:1]]


def _way_back(given: Array, true: Array) -> Array:
    return np.asarray(np.linalg.solve(square(given), square(true)) - np.eye(3))[:2]


def _error(given: Array, true: Array) -> float:
    return float(min(np.abs(_way_back(given, true)).max(), np.abs(_way_back(true, given)).max()))


def _jitter(rng: Generator, pose: Array) -> Array:
    """A pose as the locator or the last frame would give it."""
    sloppy = pick(rng, (0.4, 0.6, 1, 1, 1.8))
    if rng.random() < 0.25:  # the tilt was missed
        down = pose[:, 1]
        untilted = np.array([[down[1], down[0]], [-down[0], down[1]]])
        pose = np.c_[pose[:, :2] + (untilted - pose[:, :2]) * rng.random(), pose[:, 2]]
    x, y, angle, zoom, wide, lean = rng.normal(0, (0.12, 0.13, 0.11, 0.11, 0.09, 0.07)) * sloppy
    skew = np.array([[np.exp(zoom + wide), lean, x], [0, np.exp(zoom), y], [0, 0, 1]])
    return np.asarray(pose @ skew @ turn(angle))


def _example(rng: Generator, spot: Spot) -> tuple[Array, Array]:
    """A crop, and its targets: the card, whether mirrored, and the way back to the true pose."""
    mirrored = rng.random() < 0.07
    true = spot.pose * (-1 if mirrored else 1, 1, 1)
    given = _jitter(rng, spot.pose)
    if spot.found is not None and rng.random() < 0.4:
        given = spot.found + (given - spot.pose) * 0.3
    given = given * (-1 if mirrored else 1, 1, 1)
    back = _way_back(given, true)
    return crop.cut(spot.scene, given), np.r_[spot.card, mirrored, back.ravel()].astype(np.float32)


def _losses(output: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
    """For each crop: the loss in naming it, and in placing it."""
    card = target[:, 0].long()
    real, card = (card >= 0).float(), card.clamp(min=0)
    naming = cross_entropy(output[:, :13], card // 4, reduction="none", label_smoothing=0.002)
    naming += cross_entropy(output[:, 13:17], card % 4, reduction="none", label_smoothing=0.002)
    # Taking something else for an index is the costly mistake.
    spotting = binary_cross_entropy_with_logits(output[:, 17], real, reduction="none") * (2 - real)
    placing = 0.4 * binary_cross_entropy_with_logits(output[:, 18], target[:, 1], reduction="none")
    placing += 0.8 * (output[:, 19:] - target[:, 2:]).abs().sum(1)
    return naming * real + spotting, placing * real


def lesson(
    rng: Generator, kit: Kit, network: nn.Module, share: float, scout: Locator | None
) -> Iterator[Tensor]:
    """Draw fresh scenes and yield the loss of each batch. Corners read badly come round oftener."""
    spots = []
    for _ in range(max(int(SCENES * share), BATCH)):
        unit = spread(rng, 6.5, 26)
        side = int(np.clip(unit * 15, 150, 280))
        side = (
            pick(rng, (160, 224)) if scout and unit < 12 else 256 if scout else side
        )  # few shapes run faster
        scene = random_scene(rng, kit, side, unit, pick(rng, (0, 1, 2, 2, 2, 2, 3)))
        drawn = _spots(rng, scene, unit)
        spots += _scouted(rng, scene, drawn, scout) if scout else drawn
    trouble = np.ones(len(spots))
    order = rng.permutation(len(spots))
    for _ in range(PASSES):
        for batch in np.array_split(order, len(order) // BATCH):
            crops, targets = zip(*(_example(rng, spots[i]) for i in batch), strict=True)
            images = torch.from_numpy(crop.level_crops(np.stack(crops))).permute(0, 3, 1, 2)
            naming, placing = _losses(network(images), torch.from_numpy(np.stack(targets)))
            trouble[batch] = (naming.detach().numpy() * 2 + (0.35 if scout else 0.25)).clip(max=1)
            yield (naming + placing).mean()
        order = rng.choice(len(spots), len(spots) * 3 // 4, p=trouble / trouble.sum())
