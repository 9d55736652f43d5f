"""Whatever goes wrong on the way to the first card gets one plain sentence."""

import pytest

from tests.companion.site.page.steps import tap_a_turn
from tests.drivers import ios

HAS_A_SNAPSHOT = """async () => {
    const name = (await caches.keys()).find((one) => one.includes("snapshot"));
    return name && (await (await caches.open(name)).keys()).length;
}"""


def test_a_browser_that_cannot_run_the_site_is_told_what_to_change(device, hosting):
    tablet = device()
    no_simd = "WebAssembly.validate = () => false"
    for stand_in, address, advice in [
        (no_simd, "", "too old to play on its own"),
        (ios.system("16.4"), "", "update iOS"),
        (ios.system("16.4", ios.IPAD), "", "update iOS"),
        (ios.system("16.4", ios.CHROME), "", "update iOS"),
        (ios.LOCKDOWN, "", "Lockdown Mode"),
        (ios.LOCKDOWN, f"join/#seat.key.{'0' * 32}", "Lockdown Mode"),
    ]:
        tablet.page = tablet.context.new_page()
        tablet.page.add_init_script(stand_in)
        tablet.go_to(hosting.address + address)
        tablet.sees(advice)
    tablet.page = tablet.context.new_page()
    tablet.page.add_init_script(ios.system("16.5"))
    with tablet.page.expect_worker():
        tablet.open()


def test_a_refused_camera_is_said_and_the_game_goes_on_by_taps(device):
    tablet = device(may_film=False)
    tablet.open()
    tablet.tap("Camera")
    tablet.sees("allow it in this site's settings")
    tablet.find("key Try the camera again")
    tablet.go_back()
    tablet.sees("Camera permission refused: you can play by taps")


@pytest.mark.parametrize("name", ["site/page/files.js", "site/page/store.js", "referee.xz"])
def test_a_broken_download_is_said_and_a_tap_tries_again(device, hosting, site_files, name):
    path = hosting.folder / name
    path.write_bytes(site_files[name][:1000]) if name.endswith(".xz") else path.unlink()
    tablet = device()
    tablet.context.add_init_script(ios.CLICKS)
    tablet.open()
    tablet.sees("did not download")
    path.write_bytes(site_files[name])
    with tablet.page.expect_navigation():
        tablet.page.get_by_role("button", name="Try again").tap()
    tablet.find("key dealer")


def test_the_game_is_played_by_taps_until_the_reader_comes_and_outlives_its_death(
    device, hosting, site_files
):
    (hosting.folder / "reader.xz").unlink()
    tablet = device(reads=True)
    tablet.open()
    assert tablet.page.get_by_role("progressbar").is_visible()
    tablet.sees("The card reader failed: you can play by taps")
    tablet.set_up("dealer", ["Ann", "Bo"])
    tablet.sees("The card reader failed: tap the cards in")
    tap_a_turn(tablet, "7H", 51)
    (hosting.folder / "reader.xz").write_bytes(site_files["reader.xz"])
    tablet.tap("8")
    tablet.show("8H")
    tablet.sees("50 cards left")
    reader = next(worker for worker in tablet.page.workers if worker.url.endswith("reader/worker.js"))
    reader.evaluate("() => { setTimeout(() => self.close()) }")
    tablet.tap("9")
    tablet.show("9H")
    tablet.sees("49 cards left")


def test_a_damaged_snapshot_is_dropped_and_the_next_try_starts_without_it(tablet):
    tablet.find("key dealer")
    tablet.until(lambda: tablet.run(HAS_A_SNAPSHOT))
    tablet.run("""async () => {
        const cache = await caches.open((await caches.keys()).find((name) => name.includes("snapshot")));
        await cache.put((await cache.keys())[0], new Response(new Uint8Array(1000)));
    }""")
    tablet.open()
    tablet.sees("Tableside stopped")
    with tablet.page.expect_navigation():
        tablet.page.get_by_role("button", name="Go on").tap()
    tablet.find("key dealer")
