"""Real Chromium as a device at the table, for the tests and the screenshots."""

import json
import shutil
import time
from collections.abc import Iterable, Sequence
from math import dist
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from playwright.sync_api import Browser, Page, Playwright

from companion.pages.shell.device import DOUBLE_TAP
from companion.pages.toolkit.box import TOUCH
from companion.pages.toolkit.scene import FONTS, Scene
from companion.web.server.routes import PAGE
from vision.arrays import Image
from vision.synthetic.clips import FPS, Studio

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome", "chrome"))), None
)
TABLET, PHONE = (1180, 820), (390, 844)
PATIENCE = 30_000  # ms
QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu")
_JITTER = 0.25  # seconds by which a busy host may be late in taking a tap
_WAIT_FOR_WORDS = """([words, patience]) => new Promise((done) => {
    const text = () => document.body.textContent.replace(/\\s+/g, " ");
    const timer = setInterval(() => text().includes(words) && finish(), 15);
    const finish = () => { clearInterval(timer); done(text()); };
    setTimeout(finish, patience);
})"""
# Now and then the old video outlives its track, so each has a mark in its corner.
_UNPLUG_UNTIL_MARKED = """async (mark) => {
    const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
    const video = document.querySelector("video");
    const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    for (let tries = 1; tries < 10; tries++) {
        const old = video.srcObject;
        const [track] = old.getVideoTracks();
        track.stop();
        await sleep(60 * tries);
        track.dispatchEvent(new Event("ended"));
        while (video.srcObject === old || video.readyState < 2) await sleep(10);
        pen.drawImage(video, 2, 2, 2, 2, 0, 0, 1, 1);
        if (Math.abs(pen.getImageData(0, 0, 1, 1).data[1] - mark) < 25) return true;
    }
}"""


def give_voices(voices: Sequence[dict[str, object]], error: str = "") -> str:
    """A script for a browser that has no voices. It notes in `spoken` what each is asked to say."""
    return f"""{{
        window.spoken = [];
        window.SpeechSynthesisUtterance = class {{ constructor(text) {{ this.text = text; }} }};
        speechSynthesis.getVoices = () => {json.dumps(voices)};
        speechSynthesis.speak = (words) => {{
            spoken.push([words.voice.name, words.text]);
            if ("{error}") words.onerror({{ error: "{error}" }});
        }};
    }}"""


def write_video(path: Path, images: Iterable[Image]) -> Path:
    """As Y4M, which Chromium can take for its camera."""
    with path.open("wb") as file:
        for number, image in enumerate(images):
            if number == 0:
                file.write(f"YUV4MPEG2 W{image.shape[1]} H{image.shape[0]} F{FPS}:1 Ip C420jpeg\n".encode())
            file.write(b"FRAME\n" + cv2.cvtColor(image, cv2.COLOR_BGR2YUV_I420).tobytes())
    return path


class VideoCamera:
    """A video file for Chromium to take as its camera. It starts with an empty room."""

    def __init__(self, path: Path) -> None:
        self.path, self._mark = write_video(path, Studio().empty(0.2)), 0

    def play(self, images: Sequence[Image], page: Page) -> None:
        """Chromium reads its video afresh when the camera comes back, as after being unplugged."""
        self._mark = self._mark % 200 + 50
        for image in images:
            image[:8, :8] = self._mark
        write_video(self.path.with_suffix(".next"), images).replace(self.path)
        assert page.evaluate(_UNPLUG_UNTIL_MARKED, self._mark)


def launch(playwright: Playwright, video: Path | None = None) -> Browser:
    """`video` plays round and round as its camera, from whenever a page opens it."""
    flags = list(QUIET)
    if video:
        flags += ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
        flags.append(f"--use-file-for-fake-video-capture={video}")
    return playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


class Tab:
    """A device of its own, with its own cookies. `faults` has its script errors and refused loads."""

    def __init__(self, browser: Browser, link: str, size: tuple[int, int] = TABLET, **options: Any) -> None:
        viewport: Any = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(
            viewport=viewport, ignore_https_errors=True, has_touch=True, **options
        )
        self.page, self.faults = self.context.new_page(), list[str]()
        self._tapped, self._tapped_at = (0.0, 0.0), 0.0
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: self._note(line.text))
        self.page.goto(link)

    def _note(self, line: str) -> None:
        if "Content Security Policy" in line:
            self.faults.append(line)

    def node(self, name: str) -> Any:
        quoted = name.replace("\\", "\\\\").replace('"', '\\"')
        return self.page.locator(f'[data-name="{quoted}"]')

    def tap(self, *keys: str) -> None:
        """It pauses where two taps would be taken for a double."""
        for key in keys:
            node = self.node(f"key {key}")
            node.wait_for()
            box = node.bounding_box()
            place = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            if dist(place, self._tapped) < TOUCH:
                time.sleep(max(self._tapped_at + DOUBLE_TAP + _JITTER - time.monotonic(), 0))
            self.page.touchscreen.tap(*place)
            self._tapped, self._tapped_at = place, time.monotonic()

    def sees(self, words: str) -> None:
        text = self.page.evaluate(_WAIT_FOR_WORDS, [words, PATIENCE])
        assert words in text, f"{words!r} never came, on {text!r}"


_SET_UP_EASEL = """async () => {
    await (await import("/page/lettering.js")).fontsReady();
    const { Stage } = await import("/page/stage.js");
    document.getElementById("news").remove();
    window.stage = new Stage(document.getElementById("stage"), document.getElementById("light"), () => {});
}"""


class Easel:
    """The browser's own drawing of any scene. Its files come straight from disk, with no server."""

    def __init__(self, browser: Browser, size: tuple[int, int]) -> None:
        self.page = browser.new_page(viewport={"width": size[0], "height": size[1]})
        self.page.route("**/*", self._answer)
        self.page.goto("http://localhost/page/index.html")
        self.page.evaluate(_SET_UP_EASEL)

    def _answer(self, route: Any) -> None:
        *_, folder, name = route.request.url.split("/")
        if name == "main.js":  # it would look for a table
            route.abort()
        else:
            route.fulfill(path=(FONTS if folder == "fonts" else PAGE) / name)

    def show(self, scene: Scene) -> None:
        self.page.evaluate("(json) => stage.show(JSON.parse(json))", scene.as_json())

    def screenshot(self) -> Image:
        return np.asarray(cv2.imdecode(np.frombuffer(self.page.screenshot(), np.uint8), cv2.IMREAD_COLOR))
