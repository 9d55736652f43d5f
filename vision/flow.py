"""Follows places from frame to frame by optical flow, at a fiftieth of the cost of reading them."""

import cv2
import numpy as np

from vision.arrays import Image, Pose
from vision.crop import Pyramid

_LONGEST = 400  # pixels along the halving that is used
_PATCH = (13, 13)
_STEPS = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03)


class Glimpse:
    """A small grey copy of a frame."""

    def __init__(self, pyramid: Pyramid) -> None:
        level = max((max(pyramid.width, pyramid.height) - 1) // _LONGEST, 0).bit_length()
        self._zoom = 2**level
        self._grey = cv2.cvtColor(pyramid[level], cv2.COLOR_BGR2GRAY)

    def patch(self, pose: Pose) -> Image:
        """An index, from between its rank and the suit under it."""
        (_, lean, x), (_, drop, y) = pose.tolist()
        return cv2.getRectSubPix(
            self._grey, _PATCH, ((x + lean / 2) / self._zoom, (y + drop / 2) / self._zoom)
        )

    def shifts(self, places: np.ndarray, later: "Glimpse") -> np.ndarray:
        """How far each row of x and y has moved by a later frame. One that cannot be followed stays put."""
        points = (places / self._zoom).astype(np.float32)
        moved, followed, _ = cv2.calcOpticalFlowPyrLK(
            self._grey, later._grey, points, points.copy(), winSize=_PATCH, maxLevel=2, criteria=_STEPS
        )
        return np.asarray((moved - points) * followed * self._zoom)


def likeness(one: Image, other: Image) -> float:
    """1 for patches that differ only in exposure, and about 0 for unrelated ones."""
    return float(cv2.matchTemplate(one, other, cv2.TM_CCOEFF_NORMED)[0, 0])
