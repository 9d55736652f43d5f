"""The first network: it says where indices may be."""

from dataclasses import dataclass
from math import exp, log
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Pose
from vision.crop import Pyramid, level_scene, size_of
from vision.dnn import MODELS, Network
from vision.outputs import Located
from vision.windows import Window

_SHAPES_KEPT = 12
_COARSEST_STRIDE = 16
_LEAST_AREA = 0.04  # between the two axes; with less, it could not tell which way is up
_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Find:
    pose: Pose
    dark: bool = False  # light ink on a dark card
    score: float = 1


class Locator:
    """It sees ranks from about 5 to 23 pixels tall, so larger ones are found in a frame's halvings."""

    def __init__(self, models: Path = MODELS) -> None:
        self._path = models / "locator.onnx"
        self._spare: Network | None = Network(self._path)
        self._by_shape: dict[tuple[int, ...], Network] = {}

    def _network(self, shape: tuple[int, ...]) -> Network:
        """OpenCV plans a network afresh when its input changes shape, so keep one for each."""
        if shape not in self._by_shape:
            if len(self._by_shape) >= _SHAPES_KEPT:
                self._by_shape.clear()
            self._by_shape[shape] = self._spare or Network(self._path)
            self._spare = None
        return self._by_shape[shape]

    def find(self, pyramid: Pyramid, window: Window, least: float) -> list[Find]:
        """What scores over `least` in a window, with poses in the whole frame's pixels."""
        left, top, right, bottom = window.box
        image = pyramid[window.level][top:bottom, left:right]
        below, beside = (-side % _COARSEST_STRIDE for side in image.shape[:2])
        image = cv2.copyMakeBorder(image, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        output = self._network(image.shape).run(level_scene(image))
        scores = output[Located.SCORE]
        peaks = (scores >= cv2.dilate(scores, _NEIGHBOURS)) & (scores > log(least / (1 - least)))
        finds = []
        for row, column in zip(*np.nonzero(peaks), strict=True):
            cell = output[:, row, column].astype(float)
            axes = cell[Located.AXES].reshape(2, 2)
            if np.linalg.det(axes) < _LEAST_AREA:
                continue
            pose = np.empty((2, 3))
            pose[:, :2] = axes / size_of(axes) * Located.USUAL_SIZE * exp(cell[Located.LOG_SIZE])
            pose[:, 2] = ((column + 0.5, row + 0.5) + cell[Located.OFFSET]) * Located.STRIDE + (left, top)
            pose *= 2**window.level
            pose[:, 2] -= 0.5
            finds.append(Find(pose, bool(cell[Located.DARK] > 0), 1 / (1 + exp(-cell[Located.SCORE]))))
        return finds
