"""The real photos and clips in ../shared, with their labels."""

import json
import runpy
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2

from tools.figures.run import SHARED
from vision.arrays import Image
from vision.capture.sources import Frame, Video, every_frame
from vision.synthetic.clips import FPS

Label = dict[str, Any]
SHORT_SIDE = 720  # pixels
_EARLY = 0.005  # seconds by which a frame may come before it is due


def labels(folder: str) -> list[Label]:
    """What a folder's `labels.jsonl` says of each file."""
    return [json.loads(line) for line in (SHARED / folder / "labels.jsonl").read_text("utf-8").splitlines()]


def single_cards() -> list[Label]:
    """The labels of the photos that show one card."""
    return [label for label in labels("photos") if "index_px" in label]


def roughening() -> dict[str, Any]:
    """The names in `roughen.py`, the script that turns those photos into a party's frames."""
    return runpy.run_path(str(SHARED / "roughen.py"))


@dataclass
class Score:
    cards: int = 0
    read: int = 0
    wrong: int = 0

    def add(self, reported: set[str], wanted: set[str], allowed: set[str]) -> None:
        """Counts one photo or clip. The `allowed` cards are there, but need not be read."""
        self.cards += len(wanted)
        self.read += len(reported & wanted)
        self.wrong += len(reported - wanted - allowed)

    def add_photo(self, reported: set[str], label: Label) -> None:
        self.add(reported, set(label["cards"]), set(label.get("optional", ())))

    def add_footage(self, reported: set[str], label: Label) -> None:
        """On a table, it is wrong to announce a card that lay there from the start."""
        lying = set(label["at_start"] if label["mode"] == "table" else ())
        self.add(reported, set(label["cards"]) - lying, {*label["at_start"], *label["optional"]} - lying)

    @property
    def cells(self) -> tuple[str, int]:
        """For the columns Read and Wrong."""
        return f"{self.read} of {self.cards}", self.wrong


def as_a_camera(path: Path, gain: float = 1) -> Iterator[Frame]:
    """A clip's frames as a 720p camera would give them."""
    due = 0.0
    for image, t in every_frame(Video(str(path))):
        if t >= due - _EARLY:
            due, zoom = max(due + 1 / FPS, t), SHORT_SIDE / min(image.shape[:2])
            way = cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
            sized: Image = cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=way)
            yield Frame(cv2.convertScaleAbs(sized, alpha=gain), t)


def footage(label: Label) -> Iterator[Frame]:
    """The frames of one clip of the real footage."""
    return as_a_camera(SHARED / "footage" / label["file"], label.get("gain", 1))
