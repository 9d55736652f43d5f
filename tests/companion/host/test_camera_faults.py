import logging.handlers
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.host.camera import Camera
from tests.helpers import ROOT, eventually, unprivileged, write_clip
from vision.capture.faults import Fault
from vision.capture.redaction import redact
from vision.capture.sources import Frame, SourceError, Webcam
from vision.synthetic.clips import at


class Phone(ThreadingHTTPServer):
    """An MJPEG stream on the loopback address, which can stall or hang up."""

    def __init__(self, image):
        super().__init__(("127.0.0.1", 0), Streamer)
        self.image, self.state, self.viewers, self.done = image, "on", 0, threading.Event()
        self.address = f"http://ann:hunter2@127.0.0.1:{self.server_port}/video?pwd=hunter2"


class Streamer(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        phone = self.server
        if phone.state == "off":
            return self.send_error(503)
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        phone.viewers += 1
        try:
            while phone.state != "off" and not phone.done.wait(0.04):
                if phone.state == "on":
                    jpeg = cv2.imencode(".jpg", phone.image)[1].tobytes()
                    head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
                    self.wfile.write(head + jpeg + b"\r\n")
        except OSError:
            pass
        phone.viewers -= 1
        return None


@pytest.fixture
def phone(studio):
    phone = Phone(studio.frame())
    threading.Thread(target=phone.serve_forever, daemon=True).start()
    yield phone
    phone.done.set()
    phone.shutdown()
    phone.server_close()


@pytest.fixture(params=["FFmpeg", "no FFmpeg"])
def either_opencv(request, monkeypatch):
    """Android's has none."""
    if request.param == "no FFmpeg":
        monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda _: False)
        monkeypatch.delattr("vision.capture.sources.Stream")


@pytest.mark.parametrize(
    ("state", "fault"), [("off", Fault.DROPPED), ("stalled", Fault.STALLED), ("covered", Fault.COVERED)]
)
@pytest.mark.usefixtures("either_opencv")
def test_a_failing_stream_is_named_taps_go_on_and_it_comes_back(launch, phone, studio, capfd, state, fault):
    driver = launch(phone.address)
    driver.start("dealer", ["Ann", "Bo"])
    driver.sees("Camera watching")
    if state == "covered":
        phone.image = np.full_like(phone.image, 6)
    else:
        phone.state = state
    driver.sees(fault)
    driver.tap("7", "Tap in card", "7H", "5")
    phone.state, phone.image = "on", studio.frame([("KS", at())])
    driver.sees("HIGHER")
    driver.tap("Menu", "Camera")
    assert "hunter2" not in driver.text + "".join(capfd.readouterr())


@pytest.mark.widgets
@pytest.mark.usefixtures("either_opencv")
def test_pausing_lets_go_of_the_camera_and_resuming_takes_it_back(launch, phone):
    driver = launch(phone.address)
    driver.sees("Camera ready")
    driver.app.on_pause()
    eventually(lambda: phone.viewers == 0)
    driver.app.on_resume()
    eventually(lambda: phone.viewers == 1)


def test_a_stream_typed_on_the_camera_page_is_used_and_remembered(launch, phone):
    driver = launch()
    driver.tap("Camera", "Choose a camera", "A stream…")
    driver.type("Address", f"http://127.0.0.1:{phone.server_port}/video")
    driver.type("Password", "p@ss/word")
    driver.tap("Done")
    driver.sees("Show a card to try it")
    assert "word" not in driver.text and "p%40ss%2Fword" in driver.host.journal.settings()["camera"]


def test_watch_names_an_unreachable_stream_without_its_password(run, phone):
    phone.state = "off"
    status, out, error = run("watch", phone.address)
    assert status == 1 and "Cannot reach" in error and "hunter2" not in out + error


@pytest.mark.parametrize(
    "address",
    [
        "rtsp://a:s3cret@cam/1",
        "http://a:s3@cret@cam",
        "http://a:s3/cret@cam",
        "a:s3cret@cam",
        "http://cam/?p=s3cret",
        "rtsp://cam/user=a_password=s3cret",
    ],
)
def test_no_form_of_password_survives_redaction(address):
    assert "s3" not in redact(address) and "cret" not in redact(address) and "cam" in redact(address)


def test_with_no_camera_the_app_says_so_and_plays_by_taps(launch):
    driver = launch("99")
    driver.start("dealer", ["Ann", "Bo"])
    driver.sees("No camera found: tap the cards in")
    driver.tap("7", "9", "Tap in card", "9C")
    assert "Bo sips 3" in driver.text


def test_a_file_that_appears_later_is_picked_up(launch, tmp_path, studio):
    driver = launch(str(tmp_path / "late.mp4"))
    driver.start("dealer", ["Ann", "Bo"])
    driver.sees(Fault.NO_FILE)
    write_clip(tmp_path / "made.mp4", studio.show(["4D"], 2)).rename(tmp_path / "late.mp4")
    driver.sees("Card read")
    assert str(driver.game.secret) == "4D"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says why a camera will not open")
def test_the_device_file_tells_missing_from_refused_from_busy_from_unplugged():
    def fault(camera):
        with pytest.raises(SourceError) as error:
            camera.open()
        return error.value.fault

    with unprivileged(), tempfile.TemporaryDirectory() as name:
        camera, device = Webcam(99, Path(name)), Path(name) / "video99"
        assert fault(camera) is Fault.MISSING
        device.touch(0o000)
        assert fault(camera) is Fault.REFUSED
        device.chmod(0o600)
        assert fault(camera) is Fault.BUSY
        device.unlink()
        assert fault(camera) is Fault.UNPLUGGED


class Flaky:
    """A source whose driver throws from one method, until that is cleared."""

    label, live = "flaky", True

    def __init__(self, failing):
        self.failing, self.failures = failing, 0

    def _try(self, method):
        if method in self.failing:
            self.failures += 1
            raise RuntimeError("no luck with\n'rtsp://ann:hunter2@cam/1'")

    def open(self):
        self._try("open")

    def read(self):
        time.sleep(0.02)
        self._try("read")
        return Frame(np.zeros((90, 160, 3), np.uint8), time.monotonic())

    def close(self):
        self._try("close")


@pytest.mark.parametrize("failing", [{"open"}, {"read"}, {"read", "close"}])
def test_an_error_in_a_driver_is_logged_once_and_kept_for_the_camera_page(launch, monkeypatch, failing):
    log = logging.handlers.BufferingHandler(100)
    monkeypatch.setattr(logging.getLogger("vision.capture.feed"), "handlers", [log])
    monkeypatch.setattr("vision.capture.feed.RETRY", 0.01)
    host, source = launch().host, Flaky(failing)
    host.camera.in_use = Camera(source)
    host.sync()
    eventually(lambda: source.failures > 5)
    assert host.camera.trouble == Fault.FAILED
    assert host.camera.detail == "RuntimeError: no luck with 'rtsp://***@cam/1'"
    [record] = log.buffer
    assert host.camera.detail in record.getMessage()
    source.failing = ()
    eventually(lambda: not host.camera.trouble)
    assert host.camera.detail == ""


def test_when_opencv_will_not_load_the_app_says_why_and_plays_by_taps(tmp_path):
    (tmp_path / "cv2.py").write_text("raise ImportError('dlopen failed')")
    code = f"""
import sys
import companion.games, companion.host.host, companion.pages.first.home
assert "cv2" not in sys.modules
the_apps = set(sys.modules)
from tests.drivers.widgets import KivyDriver  # it needs OpenCV, so what it loads is then forgotten
for name in set(sys.modules) - the_apps:
    if name.startswith(("cv2", "vision", "companion")):
        del sys.modules[name]
sys.path.insert(0, {str(tmp_path)!r})
driver = KivyDriver(None, "0")
driver.tap("Camera", "Choose a camera", "Camera 1", "Back")
driver.start("dealer", ["Ann", "Bo"])
driver.tap("7", "9", "Tap in card", "9C")
print(ascii(driver.text), driver.host.camera.detail)
"""
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, text=True, capture_output=True)
    assert "The camera cannot start" in run.stdout and "Bo sips 3" in run.stdout, run.stderr
    assert "ImportError: dlopen failed" in run.stdout and "Traceback" not in run.stderr


@pytest.mark.widgets
def test_back_closes_a_page_and_on_the_first_screen_is_left_to_the_system(launch):
    from tests.drivers.widgets import Window

    driver = launch()
    driver.tap("Camera")
    assert Window.dispatch("on_keyboard", 27, 0, "", []) and len(driver.device.pages) == 1
    assert not Window.dispatch("on_keyboard", 27, 0, "", [])
