"""What the worker calls: a frame goes in, and a sight comes out as JSON."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from companion.site.reader.backend import onnx_runtime_web
from companion.site.reader.heap import address_of
from companion.site.reader.sights import encode
from vision.photo import PhotoReader
from vision.sight import Sight, Sighting
from vision.watcher import Watcher

_DRAWN_CARD = Path(__file__).with_name("drawn_card.npy")  # `files.py` puts it there
_NUMBERS_EACH = 1_000_000  # more arrivals and views than any one worker will count


def self_test() -> list[str]:
    """The cards read in a drawn picture. This also loads the networks, so that the first frame is quick."""
    return PhotoReader(backend=onnx_runtime_web).read(np.load(_DRAWN_CARD))


def _renumbered(sight: Sight, first: int) -> Sight:
    def moved(sightings: tuple[Sighting, ...]) -> tuple[Sighting, ...]:
        return tuple(replace(one, arrival=first + one.arrival) for one in sightings)

    cards, new, lying = map(moved, (sight.cards, sight.new, sight.lying))
    return replace(sight, cards=cards, new=new, lying=lying, view=first + sight.view)


class BrowserWatcher:
    def __init__(self) -> None:
        self._watcher: Watcher | None = None
        self._pixels = np.empty((0, 0, 4), np.uint8)

    def pixels(self, width: int, height: int) -> int:
        """The address at which to put the next frame's red, green, blue and alpha."""
        if self._pixels.shape != (height, width, 4):
            self._pixels = np.empty((height, width, 4), np.uint8)
        return address_of(self._pixels)

    def see(self, t: float, mode: str, dutch: bool, restarts: int) -> str:
        """A new worker counts arrivals from 1 again, so `restarts` sets them apart from earlier ones."""
        if self._watcher is None or (self._watcher.mode, self._watcher.dutch) != (mode, dutch):
            self._watcher = Watcher(mode, dutch=dutch, backend=onnx_runtime_web)
        # A view in blue, green and red. Most of a frame is never looked at, so none of it is converted.
        sight = self._watcher.see(self._pixels[..., 2::-1], t)
        return encode(_renumbered(sight, restarts * _NUMBERS_EACH) if restarts else sight)
