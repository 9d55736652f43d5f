from contextlib import ExitStack, closing

import pytest

from tests.drivers.site.chromium import Chromium


@pytest.fixture
def device(playwright, hosting, tmp_path):
    """Makes a browser that has not yet opened the site. The same name is the same device."""
    with ExitStack() as stack:
        made = []

        def device(name="tablet", **options):
            browser = Chromium(
                playwright, tmp_path / name, hosting.address, reduced_motion="reduce", **options
            )
            made.append(stack.enter_context(closing(browser)))
            return browser

        yield device
        assert [fault for browser in made for fault in browser.faults] == []


@pytest.fixture
def tablet(device):
    tablet = device()
    tablet.open()
    return tablet
