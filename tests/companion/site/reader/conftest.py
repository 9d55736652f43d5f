import pytest
from playwright.sync_api import sync_playwright

from tests.drivers.browser import CHROMIUM, launch
from tests.drivers.site.hosting import SUB_PATH
from tests.drivers.site.site_reader import serving


@pytest.fixture(scope="module")
def chromium():
    if CHROMIUM is None:
        pytest.skip("there is no chromium or google-chrome on the PATH")
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


@pytest.fixture(scope="session")
def reader_site(published):
    folder, _ = published
    return folder / SUB_PATH


@pytest.fixture(scope="module")
def server(reader_site):
    with serving(reader_site) as server:
        yield server
