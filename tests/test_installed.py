"""The product as a user gets it: installed into a bare environment, and run from elsewhere."""

import json
import os
import shutil
import subprocess
import sys
import time
import zipfile
from contextlib import closing, contextmanager

import cv2
import pytest

from companion.storage.archive import Archive
from tests.drivers.remote import Remote, Served
from tests.helpers import ROOT, eventually, write_clip
from vision.synthetic.clips import at

BARE = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "SDL_", "KIVY_"))}
OFFSCREEN = {"SDL_VIDEODRIVER": "offscreen"} if sys.platform == "linux" else {}


def call(*command, **environment):
    done = subprocess.run(
        command,
        cwd=os.path.abspath(os.sep),
        env=BARE | environment,
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    scripts = folder / ("Scripts" if os.name == "nt" else "bin")
    call(sys.executable, "-m", "venv", folder)
    call(scripts / "pip", "wheel", "--no-deps", "-w", folder, ROOT)
    call(scripts / "pip", "install", "--no-compile", *folder.glob("tableside-*.whl"))
    return scripts


def both_demos_play(installed, *flags):
    for game in ("dealer", "jacks"):
        out = call(
            installed / "tableside",
            "demo",
            game,
            "--json",
            *flags,
            **OFFSCREEN,
            SDL_AUDIODRIVER="dummy",
            XDG_DATA_HOME=str(installed / "data"),
        )
        result = json.loads(out)
        assert result["over"] and result["cards_read"] >= 30 and result["tapped_in"] == 0
    assert not (installed / "data").exists()


def test_the_wheel_plays_both_demos_and_scans_with_no_torch(installed, tmp_path, studio):
    assert "torch" not in call(installed / "pip", "list")
    both_demos_play(installed, "--fast")
    cv2.imwrite(str(tmp_path / "a.jpg"), studio.frame([("10H", at())]))
    assert json.loads(call(installed / "tableside", "scan", tmp_path / "a.jpg", "--json"))["cards"] == ["10H"]


def test_the_wheel_serves_its_page_with_its_fonts_and_sounds(installed, tmp_path):
    files = ("", "/page/main.js", "/page/style.css", "/fonts/Inter-Bold.otf", "/sounds/higher")
    served = Served(tmp_path / "data", command=[installed / "tableside"])
    with closing(served), closing(Remote(served.links["table"]).join()) as table:
        assert "Tableside" in table.text and {table.ask(file) for file in files} == {200}


def test_the_wheel_says_that_it_is_typed(installed):
    with zipfile.ZipFile(*installed.parent.glob("tableside-*.whl")) as wheel:
        assert {"companion/py.typed", "vision/py.typed"} <= set(wheel.namelist())


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.mark.widgets
@pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")
def test_real_clicks_in_a_real_window_score_a_card_from_the_camera(installed, launch, tmp_path, studio):
    # A rehearsal with no window says where each key will be.
    rehearsal, clicks = launch("frames", size=(1024, 640)), []
    for key in ("dealer", "Add", "Add", "Start", "Play", "5", "9"):
        x, y = rehearsal.keys[key].center
        clicks.append((str(round(x)), str(round(640 - y))))
        rehearsal.tap(key)
    # The card is lowered now and then, because one that was only practice must be shown again.
    showing = [studio.frame([("9C", at())])] * 35 + [studio.frame()] * 20
    clip = write_clip(tmp_path / "c.mp4", showing * 30)
    data = tmp_path / "real"
    with running(
        "Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", stdout=subprocess.PIPE, text=True
    ) as server:
        screen = {"DISPLAY": f":{server.stdout.readline().strip()}", "SDL_AUDIODRIVER": "dummy"}
        with running(
            installed / "tableside", "--camera", clip, "--data", data, env=BARE | screen, cwd=tmp_path
        ) as app:
            eventually((data / "journal.sqlite3").exists, 60)
            time.sleep(4)
            window = call(
                "xdotool", "search", "--sync", "--onlyvisible", "--pid", str(app.pid), **screen
            ).split()[-1]
            for x, y in clicks:
                call(
                    "xdotool",
                    "mousemove",
                    "--window",
                    window,
                    x,
                    y,
                    "sleep",
                    "0.2",
                    "click",
                    "1",
                    "sleep",
                    "1.2",
                    **screen,
                )
            archive = Archive(data)
            eventually(lambda: archive.games() and len(archive.steps(archive.games()[0].id)) == 3)
            assert app.poll() is None
    game = json.loads(call(installed / "tableside", "history", "--json", "--data", data))
    assert game["drinks"] == {"Player 1": 3, "Player 2": 0}


@pytest.mark.skipif(not (shutil.which("git") and (ROOT / ".git").exists()), reason="needs a git checkout")
def test_an_install_from_a_git_url_plays_both_demos(installed):
    call(installed / "pip", "uninstall", "-y", "tableside")
    call(installed / "pip", "install", "--no-compile", f"git+{ROOT.as_uri()}")
    both_demos_play(installed, "--no-window")
