import ast
import configparser
import subprocess
import sys

import pytest

from tests.helpers import ROOT

NEVER_IMPORTS = {
    "vision": {"companion", "kivy"},
    "companion/referee": {
        "cv2",
        "numpy",
        "kivy",
        "vision",
        "time",
        "datetime",
        "os",
        "sqlite3",
        "random",
        "pathlib",
    },
}
ONLY_IN = {
    "torch": "vision/training",
    "ultralytics": "vision/training",
    "kivy": ("companion/ui", "companion/android.py"),
}


def imports():
    for path in [*ROOT.glob("vision/**/*.py"), *ROOT.glob("companion/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for module in (
                    [node.module] if isinstance(node, ast.ImportFrom) else [a.name for a in node.names]
                ):
                    yield path.relative_to(ROOT).as_posix(), module


def test_the_arrows_point_one_way():
    for file, module in imports():
        package = module.split(".")[0]
        assert file.startswith(ONLY_IN.get(package, "")), (file, module)
        assert not any(
            file.startswith(place) and package in banned for place, banned in NEVER_IMPORTS.items()
        ), (file, module)
        if file.startswith("companion/referee") and package == "companion":
            assert module.startswith("companion.referee"), (file, module)


@pytest.mark.parametrize(
    "needed",
    [
        "main.py",
        "models/*.onnx",
        "companion/ui/sounds/*",
        "companion/ui/icon.png",
        "companion/ui/*/rules.txt",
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
