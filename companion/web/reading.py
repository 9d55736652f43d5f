"""Starts a host's card reader for a browser's frames. OpenCV is loaded only now, and may not load at all."""

import logging

from companion.web.frame_reader import FrameReader


def start_reading(label: str) -> FrameReader | None:
    try:
        from companion.host.camera import Camera
        from companion.web.frames import SentFrames
    except Exception as error:  # OpenCV can fail to load in many ways, and the game must go on by taps
        logging.getLogger(__name__).error("The card reader cannot start: %s", error)
        return None
    frames = SentFrames(label)
    return FrameReader(frames.put, Camera(frames))
