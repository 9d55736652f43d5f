"""The two shipped networks, run through cv2.dnn."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.crop import STRIDE, Array, Pyramid, cut, level_crops, level_scene, size_of, square

_HERE = Path(__file__).parent
# A wheel carries the models inside the package; a checkout keeps them beside it.
MODELS = _HERE / "models" if (_HERE / "models").is_dir() else _HERE.parent / "models"
_SHAPES_KEPT = 6


class ModelError(Exception):
    """A model file is missing or damaged."""


@dataclass(frozen=True)
class Corner:
    """One look at one index."""

    pose: Array
    odds: Array  # log-probability of each card, in the order of deck.CARDS
    real: float  # probability that this is an index at all
    found: float = 1  # the locator's score, where it was the locator that led here
    moved: float = 0  # how far the look had to correct the pose, in rank heights

    @property
    def size(self) -> float:
        return size_of(self.pose)

    @property
    def place(self) -> Array:
        return self.pose[:, 2]


def _load(path: Path) -> cv2.dnn.Net:
    try:
        # From bytes, because OpenCV cannot open every path that Python can.
        return cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))
    except (OSError, cv2.error) as error:
        raise ModelError(f"cannot load the model {path}: reinstall Tableside") from error


def _run(network: cv2.dnn.Net, image: Array) -> Array:
    network.setInput(np.ascontiguousarray(image.transpose(2, 0, 1))[None])
    return np.asarray(network.forward()[0])


def log_softmax(scores: Array) -> Array:
    scores = scores - scores.max()
    return np.asarray(scores - np.log(np.exp(scores).sum()))


class Locator:
    """Says where indices may be. It sees ranks from about 5 to 23 pixels tall."""

    def __init__(self, models: Path = MODELS) -> None:
        self._path = models / "locator.onnx"
        self._spare: cv2.dnn.Net | None = _load(self._path)
        self._by_shape: dict[tuple[int, ...], cv2.dnn.Net] = {}

    def _network(self, shape: tuple[int, ...]) -> cv2.dnn.Net:
        """OpenCV plans a network afresh when its input changes shape, so keep one for each."""
        if shape not in self._by_shape:
            if len(self._by_shape) >= _SHAPES_KEPT:
                self._by_shape.clear()
            self._by_shape[shape], self._spare = self._spare or _load(self._path), None
        return self._by_shape[shape]

    def find(
        self, pyramid: Pyramid, level: int, box: tuple[int, int, int, int], least: float
    ) -> list[tuple[float, Array]]:
        """Scores and full-size poses in a box (left, top, right, bottom) of a level, best first."""
        left, top, right, bottom = box
        image = pyramid[level][top:bottom, left:right]
        below, beside = (-side % 16 for side in image.shape[:2])
        image = cv2.copyMakeBorder(image, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        output = _run(self._network(image.shape), level_scene(image))
        scores = output[0]
        peaks = (scores >= cv2.dilate(scores, np.ones((3, 3)))) & (scores > np.log(least / (1 - least)))
        found = []
        for row, column in zip(*np.nonzero(peaks), strict=True):
            cell = output[:, row, column].astype(float)
            axes = cell[4:].reshape(2, 2)
            if np.linalg.det(axes) < 0.04:  # it could not tell which way is up
                continue
            place = (np.array([column, row]) + 0.5 + cell[1:3]) * STRIDE + (left, top)
            pose = np.c_[axes / size_of(axes) * 12 * np.exp(cell[3]), place] * 2**level
            pose[:, 2] -= 0.5
            found.append((float(1 / (1 + np.exp(-cell[0]))), pose))
        return sorted(found, key=lambda find: -find[0])


class Reader:
    """Names the card at a pose, and corrects the pose, so it can also follow a moving card."""

    def __init__(self, models: Path = MODELS) -> None:
        self._network = _load(models / "reader.onnx")

    def look(self, pyramid: Pyramid, pose: Array) -> Corner:
        output = _run(self._network, level_crops(cut(pyramid, pose)[None])[0]).astype(float)
        odds = log_softmax(output[:13])[:, None] + log_softmax(output[13:17])
        nudge = output[19:].reshape(2, 3).clip(-0.7, 0.7)
        better = pose @ square(np.eye(2, 3) + nudge)
        moved = float(np.abs(nudge).max())
        if output[18] > 1.5:  # mirrored: look through a mirror from now on
            better, moved = better * (-1, 1, 1), 1.0
        return Corner(better, odds.ravel(), float(1 / (1 + np.exp(-output[17]))), moved=moved)

    def home_in(self, pyramid: Pyramid, pose: Array, looks: int = 3) -> Corner:
        """Look again while the pose is still being corrected and there is hope of an index."""
        corner = self.look(pyramid, pose)
        for _ in range(looks - 1):
            if corner.moved < 0.2 or corner.real < 0.03:
                break
            corner = self.look(pyramid, corner.pose)
        return corner
