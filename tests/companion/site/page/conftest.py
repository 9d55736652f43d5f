import shutil
from contextlib import ExitStack, closing

import pytest

from companion.site.building import build, packages
from tests.drivers.site.chromium import Chromium
from tests.drivers.site.hosting import Hosting


@pytest.fixture(scope="session")
def site_files():
    if shutil.which("npm") is None:
        pytest.skip("there is no Node.js on the PATH to build the site with")
    return build.offline_files(packages.fetch())


@pytest.fixture
def hosting(site_files, tmp_path):
    with closing(Hosting(tmp_path / "host", site_files)) as hosting:
        yield hosting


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
