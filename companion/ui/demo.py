"""The demo in the real window."""

from kivy.clock import Clock

from companion.camera import Camera
from companion.demo import Demo
from companion.ui.app import Tableside
from companion.ui.game import GameScreen
from vision.sources import Frame
from vision.synthetic.clips import FPS


class DemoApp(Tableside):
    """It has no journal, and closes by itself."""

    def __init__(self, show: Demo, fast: bool) -> None:
        super().__init__(None)
        self.camera = self._camera = Camera(None)
        self.sit_at(show.table)
        screen = self.page
        assert isinstance(screen, GameScreen)
        show.see, show.tap = self._see, lambda action: self.tap(lambda: screen.do(action))
        show.pause = show.pause if fast else 1.0
        self._frames, self._screen, self._fast = show.play(), screen, fast

    def on_start(self) -> None:
        Clock.schedule_interval(self._step, 0 if self._fast else 1 / FPS)

    def _see(self, frame: Frame) -> None:
        self._camera.see(frame)
        self.poll()

    def _step(self, _: float) -> bool:
        """It waits while someone looks round the menus."""
        if self.page is self._screen and next(self._frames, "over"):
            Clock.schedule_once(lambda _: self.stop(), 0 if self._fast else 6)
            return False
        return True
