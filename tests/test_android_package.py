import configparser
import subprocess
import sys

import pytest

from tests.helpers import ROOT


@pytest.mark.parametrize(
    "needed",
    [
        "main.py",
        "models/*.onnx",
        "companion/**/sounds/*",
        "companion/ui/icon.png",
        "companion/games/*/rules.txt",
    ],
)
def test_the_android_package_takes_in_what_play_needs(needed):
    spec = configparser.ConfigParser()
    spec.read(ROOT / "buildozer.spec")
    extensions, left_out = (
        spec["app"][key].split(",") for key in ("source.include_exts", "source.exclude_dirs")
    )
    files = [path.relative_to(ROOT) for path in ROOT.glob(needed)]
    assert files and all(
        f.suffix[1:] in extensions and not any(map(f.is_relative_to, left_out)) for f in files
    )


def test_play_needs_neither_pillow_nor_its_plug_in():
    code = """
import sys
sys.modules.update(PIL=None, pillow_heif=None)  # importing either now fails
from tools.driver import Driver
from vision.synthetic.clips import Studio
driver = Driver(None, "frames")
driver.start("dealer", ["Ann", "Bo"])
driver.tap("7")
driver.film(Studio().show(["7H"]))
print(ascii(driver.text))
"""
    assert "Bo sips 5" in subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
