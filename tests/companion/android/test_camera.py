"""The app on real pyjnius, Kivy's CameraAndroid and python-for-android's permissions.py."""

from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from tests.companion.android.tablet import boot
from tests.helpers import eventually
from tests.vision.capture.test_sources import as_nv21
from vision.capture.faults import Fault
from vision.capture.sources import orient
from vision.synthetic.clips import at

pytestmark = pytest.mark.widgets


@pytest.fixture(scope="session")
def booted(classes):
    import tests.drivers.widgets  # noqa: F401  it opens the window

    return boot(classes)


@pytest.fixture
def tablet(booted, monkeypatch, studio):
    monkeypatch.setattr("companion.host.camera_sources.ANDROID", True)
    monkeypatch.setattr("vision.capture.feed.RETRY", 0.05)
    booted.reset()
    show(booted, studio.frame())
    yield booted
    until(lambda: not booted.held)


@pytest.fixture
def launch(tablet, launch):
    """Set up after the tablet, so that the app is closed before the camera must be free."""
    return launch


def show(tablet, image, size=(1280, 720)):
    tablet.show(as_nv21(cv2.resize(image, size)))


def until(condition):
    """With the screen's thread at work."""
    from kivy.clock import Clock

    return eventually(lambda: Clock.tick() or condition())


def reads_a_card(driver, tablet, studio, size=(1280, 720)):
    driver.start("dealer", ["Ann", "Bo"])
    show(tablet, studio.frame([("7H", at())]), size)
    driver.sees("Card read")
    return str(driver.game.secret) == "7H"


def test_as_on_android_other_threads_cannot_find_the_apps_classes(tablet):
    from jnius import JavaException, find_javaclass

    with ThreadPoolExecutor() as pool:
        assert pool.submit(find_javaclass, "android.view.Display").result()
        with pytest.raises(JavaException, match="PythonActivity"):
            pool.submit(find_javaclass, "org.kivy.android.PythonActivity").result()


def test_the_prompt_appears_once_and_after_a_yes_a_card_is_read(tablet, launch, studio, monkeypatch):
    from android import permissions

    checks, check = [], permissions.check_permission
    monkeypatch.setattr(permissions, "check_permission", lambda name: checks.append(name) or check(name))
    tablet.allowed = False
    driver = launch("0")
    driver.sees(Fault.REFUSED)
    assert "Settings" in driver.host.camera.detail
    until(lambda: len(checks) > 3)
    assert tablet.prompts == "android.permission.CAMERA on main;"
    tablet.allowed = True
    assert reads_a_card(driver, tablet, studio)
    assert (tablet.opened, tablet.previewing) == (1, "1280x720 15000-30000")


@pytest.mark.parametrize(
    ("sizes", "chosen"),
    [("176x144 640x480 320x240", (640, 480)), ("2592x1944 1024x768 640x480", (1024, 768))],
)
def test_a_camera_with_no_720p_reads_a_card(tablet, launch, studio, sizes, chosen):
    tablet.sizes, tablet.rates = sizes, "5000-5000 10000-24000"
    assert reads_a_card(launch("0"), tablet, studio, chosen)
    assert tablet.previewing == "{}x{} 10000-24000".format(*chosen)


def test_pausing_lets_go_with_the_screens_thread_stopped_and_resuming_takes_back(tablet, launch, studio):
    driver = launch("0")
    driver.sees("Camera ready")
    for _ in range(3):
        driver.app.on_pause()
        eventually(lambda: not tablet.held)
        driver.app.on_resume()
        until(lambda: tablet.previewing)
    assert reads_a_card(driver, tablet, studio)


@pytest.mark.parametrize("method", ["getParameters", "setParameters", "setPreviewTexture", "startPreview"])
def test_a_camera_that_fails_to_start_is_let_go_and_the_cause_is_kept(tablet, launch, method):
    tablet.failing = method
    driver = launch("0")
    until(lambda: tablet.failures > 3)  # it can only be opened again once it has been released
    assert driver.host.camera.trouble == Fault.FAILED
    assert f"{method} failed" in driver.host.camera.detail
    tablet.failing = ""
    driver.sees("Camera ready")


def test_a_camera_that_dies_is_let_go_and_opened_afresh(tablet, launch, studio, monkeypatch):
    monkeypatch.setattr("companion.android.camera.PATIENCE", 0.5)
    driver = launch("0")
    driver.sees("Camera ready")
    tablet.heldByAnotherApp, tablet.failing = True, "stopPreview updateTexImage"
    tablet.show(b"")
    driver.sees(Fault.BUSY)
    assert not tablet.held and "Fail to connect" in driver.host.camera.detail
    tablet.heldByAnotherApp, tablet.failing = False, ""
    assert reads_a_card(driver, tablet, studio)


def test_a_covered_camera_whose_frames_are_all_alike_has_not_stalled(tablet, launch):
    show(tablet, np.zeros((720, 1280, 3), np.uint8))
    driver = launch("0")
    driver.start("dealer", ["Ann", "Bo"])
    driver.sees(Fault.COVERED)


def test_with_no_front_camera_the_back_one_can_be_chosen_and_stands_upright(tablet, launch, studio):
    tablet.hasFrontCamera, tablet.quarterTurns = False, 0
    picture = cv2.resize(studio.frame([("7H", at(0.3))]), (1280, 720))
    show(tablet, picture)
    driver = launch("0")
    driver.sees(Fault.MISSING)
    driver.tap("Camera", "Choose a camera", "Back camera")
    driver.until(lambda: driver.host.camera.in_use.picture is not None)
    assert np.abs(driver.host.camera.in_use.picture.astype(int) - orient(picture, 90)).mean() < 4
