"""Loads the shipped networks, and runs them through cv2.dnn."""

from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats

_HERE = Path(__file__).parent
# A wheel carries the models inside the package; a checkout keeps them beside it.
MODELS = _HERE / "models" if (_HERE / "models").is_dir() else _HERE.parent / "models"


class ModelError(Exception):
    """A model file is missing or damaged."""


class Network:
    def __init__(self, path: Path) -> None:
        try:
            # From bytes, because OpenCV cannot open every path that Python can.
            self._net = cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))
        except (OSError, cv2.error) as error:
            raise ModelError(f"cannot load the model {path}: reinstall Tableside") from error

    def run(self, planes: Floats) -> Floats:
        """One picture at a time: OpenCV takes as long over each picture of a batch."""
        self._net.setInput(planes[None])
        return np.asarray(self._net.forward()[0])
