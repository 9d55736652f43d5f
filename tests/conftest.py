import os
import shutil
import tempfile
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path

import pytest

from companion.storage.journal import Journal
from tests.helpers import Clock
from vision.synthetic.clips import Studio

SHARED = Path(__file__).parents[2] / "shared"
LONGEST = (
    "installed",
    "browser",
    "dealer_screen",
    "layout",
    "monkey",
    "accuracy",
    "generated_play",
    "watcher",
)


def pytest_addoption(parser):
    parser.addoption("--touches", type=int, default=2000, help="random touches in the monkey test")
    parser.addoption("--actions", type=int, default=2500, help="actions in the state machines")
    parser.addoption("--damages", type=int, default=300, help="cuts and flipped bits to try on a journal")


def pytest_collection_modifyitems(items):
    """The longest files start first, so that no process is left to finish one alone."""
    items.sort(key=lambda item: item.path.stem.removeprefix("test_") not in LONGEST)


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "clips").is_dir():
        pytest.skip("the real photos and clips are not beside this checkout, in ../shared")
    return SHARED


@pytest.fixture
def scratch(tmp_path):
    """A folder in memory where the system has one, for tests that sync a journal thousands of times."""
    memory = Path("/dev/shm")
    with tempfile.TemporaryDirectory(dir=memory if os.access(memory, os.W_OK) else tmp_path) as name:
        yield Path(name)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def journal(tmp_path, clock):
    with closing(Journal(tmp_path, clock)) as journal:
        yield journal


@pytest.fixture
def studio():
    return Studio()


@pytest.fixture
def launch(request, tmp_path):
    """Starts the app. Starting it again closes it first, and keeps its data folder.

    It is played on scenes, or by real touches on Kivy's widgets in a test marked `widgets`.
    """
    if request.node.get_closest_marker("widgets"):
        from tests.drivers.widgets import KivyDriver as Driver
    else:
        from tests.drivers.scenes import SceneDriver as Driver

    running = []

    def launch(camera="none", data=tmp_path / "data", **options):
        if running:
            running.pop().close()
        running.append(Driver(data, camera, **options))
        return running[-1]

    yield launch
    for driver in running:
        driver.close()


@pytest.fixture
def run(capfd):
    """Runs the command line, and gives its status, stdout and stderr."""
    from companion.cli import main

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capfd.readouterr()

    return run


@pytest.fixture
def journals(scratch, clock):
    """Opens the journal of one more device. They all share a clock."""
    with ExitStack() as stack:
        names = (scratch / f"device-{number}" for number in count(1))
        yield lambda: stack.enter_context(closing(Journal(next(names), clock)))


@pytest.fixture(scope="module")
def playwright():
    from playwright.sync_api import sync_playwright

    from tests.drivers.browser import CHROMIUM

    if CHROMIUM is None:
        pytest.skip("there is no chromium or google-chrome on the PATH")
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def site_files():
    from companion.site.building import build, packages

    if shutil.which("npm") is None:
        pytest.skip("there is no Node.js on the PATH to build the site with")
    return build.offline_files(packages.fetch())


@pytest.fixture
def hosting(site_files, tmp_path):
    from tests.drivers.site.hosting import Hosting

    with closing(Hosting(tmp_path / "host", site_files)) as hosting:
        yield hosting
