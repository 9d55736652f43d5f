"""The first network: it says where indices may be."""

from dataclasses import dataclass
from math import exp, inf, log
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Pose
from vision.reading.backends import MODELS, Backend, load_network
from vision.reading.crop import level_scene
from vision.reading.outputs import Located
from vision.reading.pyramid import Pyramid
from vision.reading.windows import Window

_COARSEST_STRIDE = 16
_LEAST_AREA = 0.04  # between the two axes; with less, it could not tell which way is up
_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Detection:
    pose: Pose
    dark: bool = False  # light ink on a dark card
    score: float = 1


def _log_odds(chance: float) -> float:
    return log(chance / (1 - chance)) if chance < 1 else inf


def _detection_in(cell: list[float], row: int, column: int, window: Window) -> Detection | None:
    right_x, down_x, right_y, down_y = cell[Located.AXES]
    area = right_x * down_y - down_x * right_y
    if area < _LEAST_AREA:
        return None
    zoom = 2**window.level
    size = Located.USUAL_SIZE * exp(cell[Located.LOG_SIZE]) * zoom / area**0.5
    (across, down), (left, top) = cell[Located.OFFSET], window.box[:2]
    x = ((column + 0.5 + across) * Located.STRIDE + left) * zoom - 0.5
    y = ((row + 0.5 + down) * Located.STRIDE + top) * zoom - 0.5
    pose = np.array([[right_x * size, down_x * size, x], [right_y * size, down_y * size, y]])
    return Detection(pose, cell[Located.DARK] > 0, 1 / (1 + exp(-cell[Located.SCORE])))


class Locator:
    """It sees ranks from about 5 to 23 pixels tall, so larger ones are found in a frame's halvings."""

    def __init__(self, models: Path = MODELS, backend: Backend | None = None) -> None:
        self._network = load_network(models / "locator.onnx", backend)

    def detect(
        self, pyramid: Pyramid, window: Window, least: float, beside_a_better: float = 1
    ) -> list[Detection]:
        """What scores over `least` in a window, with poses in the whole frame's pixels.

        A cell beside a better one is as a rule the same index, so it must score over `beside_a_better`.
        """
        grey = pyramid.grey_window(window)
        below, beside = (-side % _COARSEST_STRIDE for side in grey.shape)
        if below or beside:
            grey = cv2.copyMakeBorder(grey, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        (output,) = self._network(level_scene(grey)[None])
        scores = output[Located.SCORE]
        if scores.max() <= _log_odds(least):  # as in most windows
            return []
        enough = np.minimum(cv2.dilate(scores, _NEIGHBOURS), _log_odds(beside_a_better))
        rows, columns = np.nonzero((scores >= enough) & (scores > _log_odds(least)))
        cells = zip(output[:, rows, columns].T.tolist(), rows.tolist(), columns.tolist(), strict=True)
        return [
            detection
            for cell, row, column in cells
            if (detection := _detection_in(cell, row, column, window))
        ]
