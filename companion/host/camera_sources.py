"""The cameras that this machine has, and opening the one that is chosen."""

import logging
import os
from collections import Counter
from typing import TYPE_CHECKING

from vision.capture.redaction import cause_of

if TYPE_CHECKING:  # OpenCV is slow to load, and may not load at all
    from companion.host.camera import Camera
    from vision.capture.sources import Source

ANDROID = "ANDROID_ARGUMENT" in os.environ


def source_for(choice: str) -> "Source | None":
    """What `--camera` names. On Android, camera 0 is the front one."""
    if choice.strip().lower() in ("none", ""):
        return None
    if ANDROID and choice in ("0", "1"):
        from companion.android.camera import AndroidCamera

        return AndroidCamera(front=choice == "0")
    from vision.capture.sources import source_named

    return source_named(choice)


def open_camera(choice: str) -> "tuple[Camera | None, str]":
    """The chosen camera, if there is one, and the reason if it could not start."""
    try:
        source = source_for(choice)
        if source is None:
            return None, ""
        from companion.host.camera import Camera

        return Camera(source), ""
    except Exception as error:  # OpenCV can fail to load in many ways, and the game must go on by taps
        cause = cause_of(error)
        logging.getLogger(__name__).error("The camera cannot start: %s", cause)
        return None, cause


def _desktop_cameras() -> dict[str, str]:
    """Each back end numbers the cameras its own way, and may know some that the others do not."""
    import cv2
    from cv2_enumerate_cameras import enumerate_cameras, supported_backends

    backends = [backend for backend in supported_backends if cv2.videoio_registry.hasBackend(backend)]
    choices: dict[str, str] = {}  # by name, so that a camera which two back ends know is listed once
    for backend in backends:
        alike: Counter[str] = Counter()
        for camera in sorted(enumerate_cameras(backend), key=lambda camera: camera.index):
            alike[camera.name] += 1
            name = camera.name if alike[camera.name] == 1 else f"{camera.name} ({alike[camera.name]})"
            number = camera.index if len(backends) == 1 else backend + camera.index
            choices.setdefault(name, str(number))
    return {choice: name for name, choice in choices.items()}


def cameras() -> dict[str, str]:
    """Each camera's name, by the choice that selects it."""
    if ANDROID:
        return {"0": "Front camera", "1": "Back camera"}
    try:
        found = _desktop_cameras()
    except (ImportError, OSError, RuntimeError):
        found = {}
    return found or {"0": "Camera 0", "1": "Camera 1"}
