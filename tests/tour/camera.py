"""The camera's pages, from the first screen and back."""

from collections.abc import Iterator

from tests.drivers.scenes import SceneDriver
from tests.tour.visit import visit
from vision.synthetic.clips import Studio, at


def walk(driver: SceneDriver, studio: Studio) -> Iterator[str]:
    driver.tap("Camera")
    driver.film(studio.frame([("7H", at())]) for _ in range(6))
    yield "camera"
    yield from visit(driver, "cameras", "Choose a camera")
    yield from visit(driver, "stream", "Choose a camera", "A stream…")
    yield from visit(driver, "how to", "How to hold")
    driver.tap("mode")
    driver.film(studio.frame([("7H", at(tall=0.2))]) for _ in range(2))
    yield "camera looking down"
    yield from visit(driver, "how to lay", "How to hold")
    driver.tap("mode", "Check a deck")
    for card in ("AS", "KD"):
        driver.film(studio.show([card], 0.7))
    yield "deck check"
    driver.tap("Back", "Back")
