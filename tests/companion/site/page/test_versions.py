"""Which version the service worker serves. The page has its real start and updates, and no referee."""

import pytest

from companion.site.building import own_files
from tests.companion.site.page.steps import look_for_a_new_version, wait_for
from tests.helpers import RECORDS

RELEASED = RECORDS / "site-0.2.0"
PAGE = "<!doctype html><title>{}</title><script type=module src=site/page/{}></script></html>"
PLAY = """import { Versions } from "./versions.js";
export function play(endings, verdict) {
    verdict(true);
    const versions = new Versions(() => started(document.title));
    versions.follow(true);
    versions.keep();
}"""
BEFORE_ITS_FIRST_WORD = {"site/page/start.js": b"{"}


def version(title):
    page = {
        name: data
        for name, data in own_files.page().items()
        if name.endswith(("/start.js", "/versions.js", "/back.js"))
    }
    return page | {"index.html": PAGE.format(title, "start.js").encode(), "site/page/main.js": PLAY.encode()}


def publish_released(hosting, title, main=f"{PLAY}; play({{}}, () => {{}})"):
    """With that release's own service worker, and its side of the page."""
    page = {"index.html": PAGE.format(title, "main.js").encode(), "site/page/main.js": main.encode()}
    hosting.publish(page | {"site/page/versions.js": (RELEASED / "versions.js").read_bytes()})
    worker = hosting.folder / "service-worker.js"
    contents = worker.read_bytes().splitlines(keepends=True)[0]
    worker.write_bytes(contents + (RELEASED / "service-worker.js").read_bytes())


@pytest.fixture
def tablet(device):
    """`opened` has the title of each page that it has loaded, and `started` of each that got going."""
    tablet = device()
    tablet.opened, tablet.started = [], []
    tablet.context.expose_function("opened", lambda title: tablet.opened.append(title))
    tablet.context.expose_function("started", lambda title: tablet.started.append(title))
    tablet.context.add_init_script("addEventListener('DOMContentLoaded', () => opened(document.title))")
    yield tablet
    tablet.faults.clear()  # the broken versions' own


def install(tablet):
    tablet.open()
    tablet.page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")


def update(tablet, *titles):
    """Have the open page find what was published, and wait until these pages have been loaded in turn."""
    tablet.opened.clear()
    tablet.started.clear()
    tablet.run("() => void navigator.serviceWorker.ready.then((registration) => registration.update())")
    wait_for(tablet, lambda: tuple(tablet.opened) == titles)


def starts(tablet, title):
    wait_for(tablet, lambda: title in tablet.started)


def versions_kept(tablet):
    return sum(name.startswith("tableside ") for name in tablet.run("() => caches.keys()"))


def test_a_released_tablet_comes_back_from_a_page_that_says_nothing_and_takes_the_next(tablet, hosting):
    publish_released(hosting, "Released")
    install(tablet)
    hosting.publish(version("Silent") | BEFORE_ITS_FIRST_WORD)
    update(tablet, "Silent", "Released")
    starts(tablet, "Released")
    hosting.publish(version("Good"))
    update(tablet, "Good")
    starts(tablet, "Good")
    assert versions_kept(tablet) == 1


def test_a_tablet_that_the_released_worker_locked_out_takes_a_good_version(tablet, hosting):
    publish_released(hosting, "Released")
    install(tablet)
    publish_released(hosting, "Broken", main="{")
    update(tablet, "Broken")
    assert versions_kept(tablet) == 1
    hosting.publish(version("Good"))
    assert look_for_a_new_version(tablet) == "activated"
    tablet.open()
    starts(tablet, "Good")


def test_a_version_that_hangs_is_left_after_two_tries_and_is_not_offered_again(tablet, hosting):
    hosting.publish(version("Old"))
    install(tablet)
    hosting.publish(version("Hangs") | {"site/page/main.js": b"export function play() {}"})
    update(tablet, "Hangs")
    for _ in range(2):
        tablet.open()
    starts(tablet, "Old")
    tablet.started.clear()
    tablet.open()
    starts(tablet, "Old")
    assert tablet.opened == ["Hangs", "Hangs", "Old", "Old"]
