"""A first visit shows the games before Python has come, and keeps a tap that is made meanwhile."""

import pytest

from tests.drivers.browser import PHONE

GAME = '[data-name="key jacks"]'


def held_back(tablet, pattern):
    """Requests for these files wait in the list that this gives."""
    held = []
    tablet.context.route(pattern, lambda route: held.append(route))
    return held


def let_through(tablet, held):
    tablet.until(lambda: bool(held))
    held.pop().continue_()


@pytest.mark.parametrize("size", [PHONE, (1100, 760)])
def test_the_games_show_before_python_has_come_and_a_tap_on_one_is_kept(device, size):
    tablet = device(reads=False)
    tablet.resize(size)
    held = held_back(tablet, "**/referee.xz")
    tablet.open()
    box = tablet.page.locator(GAME).bounding_box()
    assert box["x"] + box["width"] <= size[0] and box["y"] + box["height"] <= size[1]
    assert tablet.page.locator("#progress").is_visible()
    tablet.page.locator(GAME).tap()
    tablet.page.get_by_text("Laying the table").wait_for()
    let_through(tablet, held)
    tablet.find("key Add")
    tablet.sees("Jacks")
    assert not tablet.faults


def test_a_device_that_has_games_waits_for_its_real_first_screen(device):
    tablet = device(reads=False, service_workers="block")
    tablet.open()
    tablet.start("dealer", ["Ann", "Bo"])
    tablet.find("key 7")
    asked = []
    tablet.context.on("request", lambda request: asked.append(request.url))
    tablet.open()
    tablet.find("key 7")
    assert any(url.endswith("referee.xz") for url in asked)
    assert not any(url.endswith("first-screens.json") for url in asked)
