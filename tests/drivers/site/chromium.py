"""Chromium at the site, with a profile on disk and a video file as its camera."""

import os
import signal
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from playwright.sync_api import Error, Page, Playwright

from tests.drivers.browser import CHROMIUM, QUIET, TABLET, VideoCamera
from tests.drivers.site.visitor import PATIENCE, Visitor
from vision.arrays import Image


class Chromium(Visitor):
    """The same `folder` is the same device. `faults` has its script errors and refused loads."""

    def __init__(
        self, playwright: Playwright, folder: Path, address: str, may_film: bool = True, **options: Any
    ) -> None:
        super().__init__(address)
        folder.mkdir(exist_ok=True)
        self.camera = VideoCamera(folder / "camera.y4m")
        answer = "--use-fake-ui-for-media-stream" if may_film else "--use-fake-ui-for-media-stream=deny"
        flags = [*QUIET, answer, "--use-fake-device-for-media-stream"]
        flags.append(f"--use-file-for-fake-video-capture={self.camera.path}")
        self.context = playwright.chromium.launch_persistent_context(
            folder / "profile", executable_path=CHROMIUM, args=flags, has_touch=True, **options
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.faults: list[str] = []
        self.context.on("weberror", lambda error: self.faults.append(str(error.error)))
        self.context.on("console", lambda line: self._note(line.text))
        self.page: Page = self.context.pages[0]
        self.resize(TABLET)
        assert self.context.browser
        processes = self.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
        self.process_group = next(one["id"] for one in processes["processInfo"] if one["type"] == "browser")

    def _note(self, line: str) -> None:
        if "Content Security Policy" in line or "Traceback" in line:
            self.faults.append(line)

    def open(self) -> None:
        self.page.goto(self.address)

    def run(self, function: str, argument: Any = None) -> Any:
        return self.page.evaluate(function, argument)

    def touch(self, x: float, y: float) -> None:
        self.page.touchscreen.tap(x, y)

    def enter(self, text: str) -> None:
        field = self.page.locator("#stage input")
        field.fill(text)
        field.press("Enter")

    def film(self, images: Sequence[Image]) -> None:
        self.camera.play(images, self.page)

    def resize(self, size: tuple[int, int]) -> None:
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def screenshot(self) -> bytes:
        return self.page.screenshot()

    def kill(self) -> None:
        """All its processes at once, as when a battery dies. Any thread may call it."""
        os.killpg(self.process_group, signal.SIGKILL)

    def close(self) -> None:
        with suppress(Error):  # it may have been killed
            self.context.close()
