import gc
import os
import shutil
import tempfile
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings

from companion.storage.journal import Journal
from tests.helpers import Clock, free_port
from vision.synthetic.clips import Studio

SHARED = Path(__file__).parents[2] / "shared"
MEMORY, ROOM_IN_MEMORY = Path("/dev/shm"), 2**31  # bytes
# Real footage is slow to decode, and a fresh clone has none. The site's packages must be fetched and built.
SLOW_FIXTURES = {"shared", "site_files"}
SLOWEST = {
    "heedless_table",
    "platforms",
    "camera_faults",
    "hard_times",
    "browser",
    "installed",
    "accuracy",
    "watcher",
    "play",
    "seat_cameras",
    "three_phones",
}
# For each option: what it counts, and how many by default and with --long.
AMOUNTS = {
    "touches": ("random touches in the monkey test", 250, 2000),
    "actions": ("actions in the state machines", 300, 2500),
    "damages": ("cuts and flipped bits to try on a journal", 30, 300),
}


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="add the long tests, and run the others at length")
    for name, (what, quick, long) in AMOUNTS.items():
        parser.addoption(f"--{name}", type=int, help=f"{what}: {quick}, or {long} with --long")


def pytest_configure(config):
    # The processes that xdist starts fill every core already, so their libraries' threads would only spin.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1")
    # Every run tries the same examples, and a busy machine fails none of them.
    settings.register_profile(
        "seeded",
        derandomize=True,
        deadline=None,
        suppress_health_check=["too_slow"],
        max_examples=100 if config.option.long else 40,
    )
    settings.load_profile("seeded")
    for name, (_, quick, long) in AMOUNTS.items():
        if config.getoption(name) is None:
            setattr(config.option, name, long if config.option.long else quick)


def is_long(item):
    return item.get_closest_marker("long") or not SLOW_FIXTURES.isdisjoint(item.fixturenames)


def group_of(item):
    """A file's tests run in one process."""
    return item.path.stem.removeprefix("test_")


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(config, items):
    """Leave the long tests out, and start the slowest groups first, so that no process finishes alone."""
    if not config.option.long:
        config.hook.pytest_deselected(items=[item for item in items if is_long(item)])
        items[:] = [item for item in items if not is_long(item)]
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))
    items.sort(key=lambda item: group_of(item) not in SLOWEST)


def pytest_collection_finish():
    gc.freeze()  # or each full collection goes through every module and every test again


@pytest.fixture
def amount(request):
    """Chooses how much a test does: `amount(3, long=50)`."""
    return lambda quick, long: long if request.config.option.long else quick


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "clips").is_dir():
        pytest.skip("the real photos and clips are not beside this checkout, in ../shared")
    return SHARED


@contextmanager
def quick_folder():
    """It is in memory where the system has room, since a journal waits for the disk at every tap."""
    has_room = os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > ROOM_IN_MEMORY
    with tempfile.TemporaryDirectory(dir=MEMORY if has_room else None, ignore_cleanup_errors=True) as name:
        yield Path(name)


@pytest.fixture
def tmp_path():
    with quick_folder() as folder:
        yield folder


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
def journals(clock):
    """Opens the journal of one more device. They all share a clock."""
    with quick_folder() as folder, ExitStack() as stack:
        names = (folder / f"device-{number}" for number in count(1))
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
    from tests.drivers.site.relay import OWN_SERVERS

    if shutil.which("npm") is None:
        pytest.skip("there is no Node.js on the PATH to build the site with")
    return build.site_files(packages.fetch(), OWN_SERVERS)


@pytest.fixture(scope="session")
def published(site_files, tmp_path_factory):
    """A static host's folder and its port, which every test shares so that a device knows the site again."""
    from tests.drivers.site.hosting import Hosting

    folder, port = tmp_path_factory.mktemp("published"), free_port()
    Hosting(folder, site_files, port).close()
    return folder, port


@pytest.fixture
def hosting(published, tmp_path):
    """A copy of the site, which the test may damage or replace."""
    from tests.drivers.site.hosting import Hosting

    folder, port = published
    with closing(Hosting(shutil.copytree(folder, tmp_path / "host"), port=port)) as hosting:
        yield hosting
    shutil.rmtree(tmp_path / "host")
