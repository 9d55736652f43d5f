"""Plays the real app with real touches and no screen, for the tests, screenshots and benchmarks."""

import os
import sys

if sys.platform == "linux":  # elsewhere SDL's offscreen driver has no OpenGL, and a window opens
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

import numpy as np

from companion import ui

Window = ui.open_window((1280, 1280))  # an offscreen surface never grows

from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.graphics.opengl import GL_RGB, GL_UNSIGNED_BYTE, glFinish, glReadPixels
from kivy.input.motionevent import MotionEvent

from companion.pages.toolkit.scene import Scene
from companion.storage.journal import Journal
from companion.ui.app import Tableside
from companion.ui.files import DownloadsFolder
from companion.ui.widgets import KeyWidget
from tests.drivers.driver import Target
from tests.drivers.scenes import BETWEEN_TAPS, SceneDriver
from vision.arrays import Image

Clock._max_fps = 0  # never sleep between frames


class _Finger(MotionEvent):
    def __init__(self, x: float, y: float) -> None:
        super().__init__(
            "finger", 1, (x / (Window.width - 1), y / (Window.height - 1)), is_touch=True, type_id="touch"
        )

    def depack(self, args: tuple[float, float]) -> None:
        self.sx, self.sy = args
        self.profile = ["pos"]
        super().depack(args)


class KivyDriver(SceneDriver):
    """A driver whose taps are touches on Kivy's widgets. Places are pixels, from the bottom left."""

    def _launch(self, journal: Journal | None, camera: str, mode: str | None, size: tuple[int, int]) -> None:
        self.app = Tableside(journal, camera, mode, lambda: self.now)
        self.host, self.device, self.voice = self.app.host, self.app.device, self.app.voice
        if journal:  # never the user's own Downloads
            self.device.files = self.app.files = DownloadsFolder(
                self.device, journal.path.with_name("Downloads")
            )
        Window.size = size
        self.app._run_prepare()

    def close(self) -> None:
        self.app.on_stop()
        Clock.tick()  # a keyboard may be about to open
        Window.release_all_keyboards()
        Window.remove_widget(self.app.stage)

    def draw(self) -> None:
        self.app.draw()

    def resize(self, size: tuple[int, int]) -> None:
        Window.size = size
        if tuple(Window.size) != size:  # on Windows it is the real window's, which follows in the next frame
            EventLoop.idle()
        Window.update_childsize()
        self.draw()

    @property
    def scene(self) -> Scene:
        assert self.app.stage.scene
        return self.app.stage.scene

    @property
    def keys(self) -> dict[str, Target]:
        keys = {name: one for name, one in self.app.stage.placed.items() if isinstance(one, KeyWidget)}
        return {name.removeprefix("key "): Target(tuple(key.center)) for name, key in keys.items()}

    def touch(self, x: float, y: float, after: float = BETWEEN_TAPS) -> None:
        self.now += after
        Clock.tick()  # a frame passes between touches
        Clock.tick_draw()
        finger = _Finger(x, y)
        EventLoop.post_dispatch_input("begin", finger)
        EventLoop.post_dispatch_input("end", finger)

    def type(self, hint: str, text: str) -> None:
        field = self.app.stage.placed[f"field {hint}"]
        field.text = ""
        field.insert_text(text)

    def _put_keyboard_away(self) -> None:
        self.touch(*self.app.stage.placed["text title"].center)

    def _wait_a_moment(self) -> None:
        Clock.tick()
        super()._wait_a_moment()

    def next_frame(self) -> None:
        EventLoop.idle()

    def finish_drawing(self) -> None:
        """Wait until OpenGL has drawn all that it was given."""
        glFinish()

    def paint(self) -> None:
        Window.dispatch("on_draw")
        glFinish()

    def screenshot(self) -> Image:
        """The window, as BGR."""
        EventLoop.idle()
        self.paint()
        width, height = Window.size
        pixels = np.frombuffer(glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE), np.uint8)
        return np.ascontiguousarray(pixels.reshape(height, width, 3)[::-1, :, ::-1])
