import configparser
import re
import subprocess
import sys
import tomllib

from tests.helpers import ROOT

ONLY_FOR_DEVELOPERS = {".md", ".pyc", ".ts", ".typed"}
ONLY_FOR_DESKTOPS = {"cryptography", "cv2-enumerate-cameras", "onnxruntime", "pillow-heif"}


def listed(key):
    spec = configparser.ConfigParser()
    spec.read(ROOT / "buildozer.spec")
    return [item.strip() for item in spec["app"][key].split(",")]


def test_the_android_package_takes_in_what_play_needs():
    needed = [ROOT / "main.py", *ROOT.glob("models/*.onnx")]
    site = ROOT / "companion/site"  # it runs only in a browser
    needed += [path for path in ROOT.glob("companion/**/[!.]*.*") if not path.is_relative_to(site)]
    files = [path.relative_to(ROOT) for path in needed if path.suffix not in ONLY_FOR_DEVELOPERS]
    extensions, left_out = listed("source.include_exts"), listed("source.exclude_dirs")
    assert [file for file in files if file.suffix[1:] not in extensions] == []
    assert [file for file in files if any(map(file.is_relative_to, left_out))] == []


def test_the_android_package_has_every_dependency_that_is_not_only_for_desktops():
    def names(requirements):
        return {re.match(r"[\w-]+", each)[0].lower().removesuffix("-python") for each in requirements}

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert names(project["dependencies"]) - names(listed("requirements")) <= ONLY_FOR_DESKTOPS
    assert not names(listed("requirements")) & ONLY_FOR_DESKTOPS


def test_play_needs_neither_pillow_nor_its_plug_in():
    code = """
import sys
sys.modules.update(PIL=None, pillow_heif=None)  # importing either now fails
from tests.drivers.widgets import KivyDriver
from vision.synthetic.clips import Studio
driver = KivyDriver(None, "frames")
driver.start("dealer", ["Ann", "Bo"])
driver.tap("7")
driver.film(Studio().show(["7H"]))
print(ascii(driver.text))
"""
    assert "Bo sips 5" in subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
