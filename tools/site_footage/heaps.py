"""The reader's WebAssembly heaps over a long sitting."""

import cv2
import numpy as np

from tests.drivers.site.site_reader import SiteReader, heaps_in_words
from tools.site_footage.clips import FPS, Clip
from vision.arrays import Image
from vision.watcher import CLEARED

_REPORTS = 10  # in each mode
_WIDE = 16 / 9
_BARE = round((CLEARED + 1) * FPS)  # frames after each round, so that the next one's cards are new again


def _jpeg(frame: Image, height: int) -> bytes:
    """All are of one size, as a camera's are. The watcher would start afresh at each change."""
    width = round(height * _WIDE)
    frame = frame[:height, :width]
    filled = cv2.copyMakeBorder(frame, 0, 0, 0, width - frame.shape[1], cv2.BORDER_REPLICATE)
    return cv2.imencode(".jpg", filled, (cv2.IMWRITE_JPEG_QUALITY, 85))[1].tobytes()


def endure(reader: SiteReader, clips: list[Clip], height: int, frames: int) -> None:
    """Plays one mode's clips round and round to one worker, then the other's, and prints its heaps."""
    modes = sorted({clip.label["mode"] for clip in clips})
    played, stretch = 0, max(frames // (len(modes) * _REPORTS), 1)
    for mode in modes:
        own = [clip for clip in clips if clip.label["mode"] == mode]
        reel = [_jpeg(frame, height) for clip in own for frame, _ in clip.frames(height)]
        reel += [_jpeg(np.full((height, 1, 3), 128, np.uint8), height)] * _BARE
        reader.server.extras["reel.jpegs"] = b"".join(reel)
        reader.call("loadReel", [len(jpeg) for jpeg in reel])
        for _ in range(_REPORTS):
            after = reader.call("playReel", played, stretch, FPS, mode)
            played += stretch
            heaps = heaps_in_words(after["heaps"])
            print(f"{played:6} frames, {mode}: {heaps}; {after['arrivals']} more cards", flush=True)
