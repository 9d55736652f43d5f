"""Android's camera as a frame source. Untested on a device."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from importlib import import_module
from typing import Any, TypeVar

from vision import nv21
from vision.sources import Fault, Frame, SourceError

T = TypeVar("T")
_SIZE = (1280, 720)
_PATIENCE = 4.0  # seconds without a frame before the camera is opened afresh


def on_screen_thread(work: Callable[[], T]) -> T:
    """From another thread: have the screen's thread do something, and wait for it."""
    from kivy.clock import Clock

    result: Future[T] = Future()

    def run(_: float) -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    Clock.schedule_once(run)
    return result.result()


class AndroidCamera:
    live = True

    def __init__(self, front: bool) -> None:
        self.label = "front camera" if front else "back camera"
        self._front, self._asked = front, False
        self._camera: Any = None
        self._sensor, self._last = 0, b""
        # Only the screen's thread, which this is, can find the app's own Java classes.
        self._permissions = import_module("android.permissions")
        activity = import_module("jnius").autoclass("org.kivy.android.PythonActivity").mActivity
        self._display = activity.getWindowManager().getDefaultDisplay()

    def _require_permission(self) -> None:
        camera = self._permissions.Permission.CAMERA
        if self._permissions.check_permission(camera):
            return
        if not self._asked:
            self._asked = True
            self._permissions.request_permissions([camera])
        raise SourceError(Fault.REFUSED)  # the feed tries again, and so notices when it is granted

    def _number(self) -> int:
        from jnius import autoclass

        hardware, details = (
            autoclass("android.hardware.Camera"),
            autoclass("android.hardware.Camera$CameraInfo")(),
        )
        for number in range(hardware.getNumberOfCameras()):
            hardware.getCameraInfo(number, details)
            if (details.facing == details.CAMERA_FACING_FRONT) == self._front:
                self._sensor = details.orientation
                return number
        raise SourceError(Fault.MISSING)

    def open(self) -> None:
        from jnius import JavaException
        from kivy.core.camera.camera_android import CameraAndroid

        self._require_permission()
        number = self._number()
        try:
            # Kivy's camera makes a GL texture, which only the screen's thread may do.
            self._camera = on_screen_thread(lambda: CameraAndroid(index=number, resolution=_SIZE))
        except JavaException:
            raise SourceError(Fault.BUSY) from None

    def read(self) -> Frame:
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            # Kivy's own decode_frame calls a function that NumPy has dropped, and does not rotate.
            data = bytes(self._camera.grab_frame() or b"")
            if data and data != self._last:
                self._last = data
                degrees = nv21.upright_turn(self._sensor, self._display.getRotation() * 90, self._front)
                try:
                    return Frame(nv21.decode(data, *_SIZE, degrees), time.monotonic())
                except ValueError:
                    break
            time.sleep(0.03)
        raise SourceError(Fault.STALLED)

    def close(self) -> None:
        # Called directly: while the app is paused the screen's thread runs nothing.
        camera, self._camera = self._camera, None
        if camera:
            camera._release_camera()
