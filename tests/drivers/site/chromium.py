"""Chromium at the site, with a profile on disk and a video file as its camera."""

import os
import signal
from pathlib import Path
from typing import Any

from playwright.sync_api import Playwright

from tests.drivers.browser import CHROMIUM, QUIET, TABLET, Tab, VideoCamera, camera_flags


class Chromium(Tab):
    """A browser of its own. The same `folder` is the same device."""

    camera: VideoCamera

    def __init__(
        self, playwright: Playwright, folder: Path, address: str, may_film: bool = True, **options: Any
    ) -> None:
        folder.mkdir(exist_ok=True)
        camera = VideoCamera(folder / "camera.y4m")
        flags = [*QUIET, *camera_flags(camera.path, may_film)]
        context = playwright.chromium.launch_persistent_context(
            folder / "profile", executable_path=CHROMIUM, args=flags, has_touch=True, **options
        )
        super().__init__(context, address, camera)
        self.resize(TABLET)
        assert context.browser
        processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
        self.process_group = next(one["id"] for one in processes["processInfo"] if one["type"] == "browser")

    def kill(self) -> None:
        """Kill all its processes at once, as when a battery dies. Any thread may call it."""
        os.killpg(self.process_group, signal.SIGKILL)
