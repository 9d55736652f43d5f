"""python -m tools.screenshots: the pictures in the docs, taken by playing the real app."""

import tempfile
from pathlib import Path

import cv2

from tools.driver import Driver
from tools.tour import tour

PICTURES = Path(__file__).parents[1] / "docs/pictures"
PAGES = ("dealer hint", "dealer verdict", "jacks showdown", "how to", "camera", "night sips", "turns")


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data:
        driver = Driver(Path(data), "frames", (1280, 800))
        for page in tour(driver, ["Ann", "Bo", "Cy", "Di"]):
            if page in PAGES:
                path = PICTURES / f"{page.replace(' ', '-')}.png"
                cv2.imwrite(str(path), driver.screenshot(), [cv2.IMWRITE_PNG_COMPRESSION, 9])
        driver.close()


if __name__ == "__main__":
    main()
