"""What reads cards in a browser's frames. The hub is handed one, since each kind of table has its own."""

from collections.abc import Callable
from typing import NamedTuple

from companion.host.camera_switch import RunningCamera

CANNOT_READ = "The host cannot start its card reader"


class FrameReader(NamedTuple):
    put: Callable[[bytes], None]  # takes a JPEG
    camera: RunningCamera  # reports what was seen


StartReading = Callable[[str], FrameReader | None]  # takes the camera's label; None if no reader can start
