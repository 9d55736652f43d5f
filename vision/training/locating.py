"""The locator's lessons: scenes, dense targets and the loss."""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from vision.crop import STRIDE, Array, level_scene, size_of, square
from vision.networks import Locator
from vision.synthetic.kit import Kit, spread
from vision.synthetic.scenes import Scene, random_scene

SIDE = 160
SCENES, PASSES, BATCH = 1200, 4, 16

EXAMPLE = (1, 3, 192, 320)
_CELLS = SIDE // STRIDE
_CENTRES = (np.mgrid[:_CELLS, :_CELLS][::-1] + 0.5) * STRIDE - 0.5
_QUARTER_TURN = np.array([[0, 1, 0], [-1, 0, SIDE - 1], [0, 0, 1]])
_MIRROR = np.array([[-1, 0, SIDE - 1], [0, 1, 0], [0, 0, 1]])


def _scene(rng: Generator, kit: Kit) -> Scene:
    unit = spread(rng, 4.5, 23)
    groups = 0 if rng.random() < 0.15 else int(rng.integers(1, 4 if unit < 8 else 3))
    return random_scene(rng, kit, SIDE, unit, groups)


def _example(rng: Generator, scene: Scene) -> tuple[Array, Array]:
    """A turned or mirrored scene, and its targets: the outputs, then how much each cell counts."""
    turns, mirrored = int(rng.integers(4)), rng.random() < 0.12
    image, moved = np.rot90(scene.image, turns), np.linalg.matrix_power(_QUARTER_TURN, turns)
    if mirrored:
        image, moved = image[:, ::-1], _MIRROR @ moved
    target = np.zeros((10, _CELLS, _CELLS), np.float32)
    target[8] = 1
    for label in scene.labels:
        pose = (moved @ square(label.pose))[:2] * (-1 if mirrored else 1, 1, 1)
        size = size_of(pose)
        offset = pose[:, 2, None, None] - _CENTRES
        distance = np.hypot(*offset)
        if label.shown < 0.75:
            target[8][distance < max(size * 0.6, STRIDE)] = label.shown < 0.3
            continue
        heat = np.exp(-(distance**2 - distance.min() ** 2) / (2 * max(size * 0.28, 3.6) ** 2))
        mine = (heat > target[0]) & (heat > 0.05)
        target[0][mine] = heat[mine]
        target[1:3, mine] = offset[:, mine] / STRIDE
        target[3:8, mine] = np.r_[np.log(size / 12), pose[:, :2].ravel() / size][:, None]
        target[9][mine] = heat[mine] / heat.sum()
    return level_scene(np.ascontiguousarray(image)), target


def _loss(output: Tensor, target: Tensor) -> Tensor:
    score, heat, count = output[:, 0], target[:, 0], target[:, 9].sum().clamp(min=1)
    focus = (score.sigmoid() - heat).abs() ** 1.5 * target[:, 8]
    finding = (binary_cross_entropy_with_logits(score, heat, reduction="none") * focus).sum()
    error = (output[:, 1:] - target[:, 1:8]).abs()
    error = error * torch.tensor([0.5, 0.5, 1.5, 0.7, 0.7, 0.7, 0.7])[:, None, None]
    return (finding + (error.sum(1) * target[:, 9]).sum()) / count


def lesson(
    rng: Generator, kit: Kit, network: nn.Module, share: float, scout: Locator | None
) -> Iterator[Tensor]:
    """Draw fresh scenes and yield the loss of each batch of them."""
    scenes = [_scene(rng, kit) for _ in range(max(int(SCENES * share), BATCH))]
    for _ in range(PASSES):
        for batch in np.array_split(rng.permutation(len(scenes)), len(scenes) // BATCH):
            images, targets = zip(*(_example(rng, scenes[i]) for i in batch), strict=True)
            output = network(torch.from_numpy(np.stack(images)).permute(0, 3, 1, 2))
            yield _loss(output, torch.from_numpy(np.stack(targets)))
