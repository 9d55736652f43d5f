"""The app: a stack of pages on one stage, with the journal, the camera and the voice to hand."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window

from companion.archive import Stored
from companion.journal import Journal
from companion.referee.errors import Refused
from companion.settings import Mounting, Settings
from companion.table import Table
from companion.ui import HERE, theme
from companion.ui.box import GAP
from companion.ui.games import screen_of
from companion.ui.home import Home
from companion.ui.page import Page, Sheet, sentence
from companion.ui.stage import Stage, Tap
from companion.ui.voice import Voice
from vision.sight import Mode

if TYPE_CHECKING:
    from companion.camera import Camera

_NOTICE_SECONDS = 8
_BACK_KEY = 27  # Escape, and Android's back


class Tableside(App):
    """`choice` and `mode` stand in for the remembered ones. With no journal, nothing is saved."""

    title = "Tableside"
    icon = str(HERE / "icon.png")
    use_kivy_settings = False

    def __init__(
        self,
        journal: Journal | None,
        choice: str | None = None,
        mode: str | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__()
        self.journal, self.clock, self.voice = journal, clock, Voice()
        self.settings = Settings(journal)
        if mode:
            self.settings.mounting = replace(self.settings.mounting, mode=mode)
        self.choice = choice or self.settings.text("camera", "0")
        self.camera: Camera | None = None
        self.table: Table | None = None
        self.notice, self._notice_at = "", 0.0
        self.stage = Stage(clock, self.tap)
        self.pages: list[Page] = [Home(self)]
        self._drawn_with: object = None
        self._timers: list[Any] = []

    def build(self) -> Stage:
        redraw = Clock.create_trigger(lambda _: self.draw(), -1)
        self.stage.bind(size=redraw)
        Window.bind(on_keyboard=self._on_key)
        self._timers = [
            redraw,
            Clock.schedule_interval(lambda _: self.poll(), 1 / 30),
            Clock.schedule_interval(lambda _: self.catch_up(), 3),
            # OpenCV is slow to load, so the first screen comes first.
            Clock.schedule_once(lambda _: None if self.camera else self.use_camera(self.choice), 0.1),
        ]
        redraw()
        return self.stage

    def open_settings(self, *_: object) -> None:
        """F1 would open Kivy's own settings."""

    def _on_key(self, _: object, key: int, *__: object) -> bool:
        if key == _BACK_KEY and isinstance(self.page, Sheet):
            self.tap(self.back)
        return key == _BACK_KEY

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def back(self) -> None:
        if len(self.pages) > 1:
            self.pages.pop()

    def go_home(self) -> None:
        self.pages = [Home(self)]

    def reopen(self, stored: Stored) -> Table:
        assert self.journal
        return self.table if self.table and self.table.id == stored.id else Table.resume(stored, self.journal)

    def sit_at(self, table: Table) -> None:
        self.table = table
        self.pages = [screen_of(table.public.name)(self, table)]
        if table.warning:
            self.tell("This game was damaged: check the scores")

    def tell(self, notice: str) -> None:
        self.notice, self._notice_at = sentence(notice), self.clock()

    def tap(self, tap: Tap) -> None:
        """Do what a key does. If the referee refuses, say why."""
        self.notice = ""
        try:
            tap()
        except Refused as refusal:
            self.tell(str(refusal))
        self.draw()

    def speak(self, calls: list[str]) -> None:
        preferences = self.settings.preferences
        self.voice.say(
            [call for call in calls if preferences.sound and (preferences.voice or call == "read")]
        )

    def use_camera(self, choice: str) -> None:
        from companion.camera import Camera
        from companion.devices import source_for

        if self.camera:
            self.camera.stop()
        source, self.choice = source_for(choice), choice
        self.camera = Camera(source) if source else None
        self.draw()

    def mount(self, mounting: Mounting) -> None:
        self.settings.keep_options("mounting", mounting)

    @property
    def camera_trouble(self) -> str:
        if self.camera is None:
            return "No camera"
        return self.camera.fault or ""

    @property
    def warning(self) -> str:
        if self.journal and self.journal.trouble:
            return f"Not saving: {self.journal.trouble}. Play goes on."
        return ""

    def catch_up(self) -> None:
        if self.journal and self.journal.trouble:
            self.journal.catch_up()

    def poll(self) -> None:
        """Give the top page what the camera saw, and draw if anything shown has changed."""
        changed = False
        for sight in self.camera.sights() if self.camera else ():
            changed |= self.page.see(sight)
        if self.notice and self.clock() - self._notice_at > _NOTICE_SECONDS:
            self.notice = ""
        if changed or self._drawn_with != (self.camera_trouble, self.warning, self.notice):
            self.draw()

    def draw(self) -> None:
        if self.journal and self.journal.set_aside:
            self.tell(f"Damaged saves were moved to {self.journal.set_aside.name}. Check the scores")
            self.journal.set_aside = None
        if self.camera:
            mounting = self.settings.mounting
            self.camera.mode, self.camera.degrees, self.camera.mirror = (
                Mode(mounting.mode),
                mounting.degrees,
                mounting.mirror,
            )
            self.camera.reading = self.page.wants_camera
        self._drawn_with = (self.camera_trouble, self.warning, self.notice)
        self.stage.animate = self.settings.preferences.animate
        Window.clearcolor = theme.LAMP if self.page.lamp else theme.NIGHT
        if min(self.stage.size) < 200:  # not laid out yet, or minimised
            return
        with self.stage.drawing(self.page) as box:
            box = box.inset(GAP)
            if self.warning:
                strip, box = box.bottom(20, 3)
                self.stage.tile(strip, theme.WARNING, self.warning, 14, name="warning")
            self.page.draw(self.stage, box)

    def on_pause(self) -> bool:
        self.catch_up()
        if self.camera:
            self.camera.pause(True)
        return True

    def on_resume(self) -> None:
        if self.camera:
            self.camera.pause(False)

    def on_stop(self) -> None:
        for timer in self._timers:
            timer.cancel()
        Window.unbind(on_keyboard=self._on_key)
        self.voice.hush()
        if self.camera:
            self.camera.stop(wait=1)
        if self.journal:
            self.journal.close()
