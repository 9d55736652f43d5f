import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.drivers.browser import CHROMIUM, launch
from tests.drivers.site.site_reader import serving, write_reader


@pytest.fixture(scope="module")
def chromium():
    if CHROMIUM is None:
        pytest.skip("there is no chromium or google-chrome on the PATH")
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


@pytest.fixture(scope="session")
def reader_site(tmp_path_factory):
    if not (CHROMIUM and shutil.which("node") and shutil.which("npm")):
        pytest.skip("the site's reader needs Node.js to build it, and Chromium to run it")
    return write_reader(tmp_path_factory.mktemp("reader"))


@pytest.fixture(scope="module")
def server(reader_site):
    with serving(reader_site) as server:
        yield server
