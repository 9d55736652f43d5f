"""Plays the real app with real touches and no screen, for the tests, screenshots and benchmarks."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

import numpy as np

from companion import ui

Window = ui.open_window((1280, 1280))  # an offscreen surface never grows

from dataclasses import replace

from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.graphics.opengl import GL_RGB, GL_UNSIGNED_BYTE, glFinish, glReadPixels
from kivy.input.motionevent import MotionEvent

from companion.camera import Camera
from companion.journal import Journal
from companion.ui.app import Tableside
from companion.ui.widgets import Key, Tile
from vision.crop import Array
from vision.sources import Frame
from vision.synthetic.clips import FPS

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


class Driver:
    """`camera` is a choice as for --camera, or "frames" for a camera that `film` feeds."""

    def __init__(
        self,
        data: Path | None,
        camera: str = "none",
        size: tuple[int, int] = (800, 480),
        mode: str | None = None,
    ) -> None:
        self.now, self._frames = 0.0, 0
        self.app = Tableside(Journal(data) if data else None, camera, mode, lambda: self.now)
        self.prefer(animate=False)
        if camera == "frames":
            self.app.camera = Camera(None)
        else:
            self.app.use_camera(camera)
        Window.size = size
        self.app._run_prepare()
        self.resize(size)

    def close(self) -> None:
        self.app.on_stop()
        Clock.tick()  # a keyboard may be about to open
        Window.release_all_keyboards()
        Window.remove_widget(self.app.stage)

    def prefer(self, **preferences: Any) -> None:
        self.app.settings.keep_options("preferences", replace(self.app.settings.preferences, **preferences))
        self.app.draw()

    def resize(self, size: tuple[int, int]) -> None:
        Window.size = size
        Window.update_childsize()
        self.app.draw()

    @property
    def game(self) -> Any:
        assert self.app.table
        return self.app.table.match.game

    @property
    def keys(self) -> dict[str, Key]:
        return {name[4:]: widget for name, widget in self.app.stage.placed.items() if isinstance(widget, Key)}

    @property
    def text(self) -> str:
        return "\n".join(w.text for w in self.app.stage.placed.values() if isinstance(w, Tile) and w.text)

    def touch(self, x: float, y: float, after: float = 1) -> None:
        self.now += after
        Clock.tick()  # a frame passes between touches
        Clock.tick_draw()
        finger = _Finger(x, y)
        EventLoop.post_dispatch_input("begin", finger)
        EventLoop.post_dispatch_input("end", finger)

    def tap(self, *names: str, after: float = 1) -> None:
        """Touch each key in turn, leafing through a list to find it."""
        for name in names:
            for turn in ("▼", "▲"):
                while name not in self.keys and turn in self.keys:
                    self.touch(*self.keys[turn].center)
            if name not in self.keys:
                raise LookupError(
                    f"no key {name!r} among {list(self.keys)}, on a page that says {self.text!r}"
                )
            x, y = self.keys[name].center
            self.touch(x, y, after)

    def type(self, hint: str, text: str) -> None:
        field = self.app.stage.placed[f"field {hint}"]
        field.text = ""
        field.insert_text(text)

    def start(self, game: str, players: Sequence[str], dealer: str | None = None) -> None:
        self.tap(game)
        for name in [key for key in self.keys if key.startswith("remove ")]:
            self.tap(name)
        for name in players:
            self.type("Name", name)
            self.tap("Add")
        self.touch(*self.app.stage.placed["tile title"].center)  # puts the keyboard away
        self.tap(f"seat {dealer or players[-1]}", "Start")
        if "Play" in self.keys:
            self.tap("Play")

    def film(self, images: Iterable[Array]) -> None:
        assert self.app.camera
        for image in images:
            self._frames += 1
            self.now += 1 / FPS
            self.app.camera.see(Frame(image, self._frames / FPS))
            self.app.poll()

    def paint(self) -> None:
        Window.dispatch("on_draw")
        glFinish()

    def screenshot(self) -> Array:
        """The window, as BGR."""
        EventLoop.idle()
        self.paint()
        width, height = Window.size
        pixels = np.frombuffer(glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE), np.uint8)
        return np.ascontiguousarray(pixels.reshape(height, width, 3)[::-1, :, ::-1])
