"""Reads every card in one picture."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from vision.crop import Array, Pyramid
from vision.faces import Face, blend, join, same_place
from vision.networks import MODELS, Corner, Locator, Reader
from vision.windows import windows

LEAST_SCORE = 0.17  # lower finds fainter indices, and takes longer
SURE = 0.95  # higher gives fewer wrong cards and fewer right ones
REAL = 0.95  # higher gives fewer phantoms in print and court art
FOUND = 0.3  # the locator must have thought this well of one of a card's corners
SURE_IF_LARGE, REAL_IF_LARGE = 0.85, 0.93
_MOST_FINDS = 600
# A photo has no next frame, so it is looked at several times from slightly different poses.
_GLANCES = np.array(
    [
        [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
        [[1.08, 0.04, 0.04], [-0.04, 1.08, 0.04], [0, 0, 1]],
        [[0.93, -0.04, -0.04], [0.04, 0.93, 0.04], [0, 0, 1]],
        [[0.94, 0.04, 0.04], [-0.04, 1.04, -0.04], [0, 0, 1]],
        [[1.07, -0.04, -0.04], [0.04, 0.97, -0.04], [0, 0, 1]],
    ]
)


class PhotoReader:
    def __init__(self, models: Path = MODELS) -> None:
        self._locator, self._reader = Locator(models), Reader(models)

    def corners(self, image: Array) -> list[Corner]:
        pyramid = Pyramid(image)
        finds = [
            find
            for window in windows(pyramid.width, pyramid.height, finest=2600, most=700)
            for find in self._locator.find(pyramid, window.level, window.box, LEAST_SCORE)
        ]
        corners: list[Corner] = []

        def known(pose: Array) -> bool:
            return any(same_place(pose, corner.pose) for corner in corners if corner.real > REAL)

        for score, pose in sorted(finds, key=lambda find: -find[0])[:_MOST_FINDS]:
            if known(pose):
                continue
            corner = self._reader.home_in(pyramid, pose)
            if corner.real > 0.2 and not known(corner.pose):
                looks = [self._reader.look(pyramid, corner.pose @ glance) for glance in _GLANCES[::-1]]
                corners.append(replace(blend(looks), found=score))
        kept: list[Corner] = []
        for corner in sorted(corners, key=lambda corner: -corner.real):
            if corner.real > 0.4 and not any(same_place(corner.pose, other.pose) for other in kept):
                found = max(twin.found for twin in corners if same_place(corner.pose, twin.pose))
                kept.append(replace(corner, found=found))
        return kept

    def read(self, image: Array) -> list[str]:
        """The cards in a BGR image, left to right. A card it is unsure of is left out."""
        return certain_cards(self.corners(image))


def _certain(face: Face, corners: list[Corner]) -> bool:
    found = max(corners[i].found for i in face.corners)
    # A large index that the locator is keen on is no phantom, and the reader is too modest about it.
    if found > 0.7 and corners[face.corners[0]].size > 20:
        return face.sure > SURE_IF_LARGE and face.real > REAL_IF_LARGE
    return face.sure > SURE and face.real > REAL and found > FOUND


def certain_cards(corners: list[Corner]) -> list[str]:
    faces = sorted(
        (face for face in join(corners) if _certain(face, corners)),
        key=lambda face: min(corners[i].place[0] for i in face.corners),
    )
    return list(dict.fromkeys(face.card for face in faces))
