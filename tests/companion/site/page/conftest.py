"""Starting Python in a page is most of what these tests cost, so each starts only what it needs."""

import shutil
from contextlib import ExitStack, closing

import pytest

from tests.drivers.site.chromium import Chromium


@pytest.fixture
def device(playwright, hosting, tmp_path):
    """Makes a browser that has yet to open the site: a new one, or a copy of the one that it is `like`."""
    with ExitStack() as stack:
        made = []

        def device(like=None, reads=False, **options):
            folder = tmp_path / "tablet"
            if like:
                shutil.copytree(like, folder)
            browser = Chromium(
                playwright, folder, hosting.address, reads=reads, reduced_motion="reduce", **options
            )
            made.append(stack.enter_context(closing(browser)))
            return browser

        yield device
        assert [fault for browser in made for fault in browser.faults] == []


@pytest.fixture
def tablet(device):
    """On its first visit, and played by taps."""
    tablet = device()
    tablet.open()
    return tablet
