"""python -m tools.compare FOLDER: every page in Kivy and in Chromium, side by side, at two sizes."""

import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np
from playwright.sync_api import sync_playwright

from tests.drivers.browser import PHONE, TABLET, Easel, launch
from tests.drivers.widgets import KivyDriver
from tests.tour import tour


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for label, size in (("tablet", TABLET), ("phone", PHONE)):
            with tempfile.TemporaryDirectory() as data:
                driver, easel = KivyDriver(Path(data), "frames", size), Easel(browser, size)
                for number, page in enumerate(tour(driver, ["Ann", "Bo", "Cy", "Di", "Ed"])):
                    easel.show(driver.scene)
                    both = np.hstack([driver.screenshot(), easel.screenshot()])
                    cv2.imwrite(str(folder / f"{label} {number:03} {page}.png"), both)
                driver.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
