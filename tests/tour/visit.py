"""One stop on the tour."""

from collections.abc import Iterator

from tests.drivers.scenes import SceneDriver


def visit(driver: SceneDriver, name: str, *keys: str) -> Iterator[str]:
    """Open a page, turn through its list, and come back."""
    depth = len(driver.device.pages)
    driver.tap(*keys)
    yield name
    while "▼" in driver.keys:
        driver.tap("▼")
        yield f"{name}, further"
    while len(driver.device.pages) > depth:
        driver.tap("Back")
