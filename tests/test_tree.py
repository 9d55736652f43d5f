"""The source tree keeps its shape. `.importlinter` has the layers."""

import ast
import re

import pytest

from companion.referee.registry import SHIPPED
from tests.helpers import ROOT

PACKAGES = ("companion", "vision", "tools")
MOST_MODULES = 16  # in a folder, so that it fits on a screen
SOURCES = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
FOLDERS = sorted({path.parent for path in SOURCES})


def imports_in(path):
    """Each module that it imports from, and each name that it imports, in full."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_every_folder_fits_on_a_screen_and_says_what_belongs_in_it():
    assert [folder for folder in FOLDERS if len(list(folder.glob("*.py"))) > MOST_MODULES] == []
    inits = [folder / "__init__.py" for folder in FOLDERS]
    assert [init for init in inits if not ast.get_docstring(ast.parse(init.read_text("utf-8")))] == []


def test_no_two_classes_have_one_name():
    sources = (path.read_text("utf-8") for path in SOURCES if not path.is_relative_to(ROOT / "tools"))
    names = [name for source in sources for name in re.findall(r"^class ([A-Z]\w*)", source, re.MULTILINE)]
    assert {name for name in names if names.count(name) > 1} == set()


@pytest.mark.parametrize("name", [game.name for game in SHIPPED])
def test_only_its_own_two_folders_and_the_list_import_a_game(name):
    own = re.compile(rf"companion\.(referee|games)\.{name}\b")
    folders = {ROOT / "companion/referee" / name, ROOT / "companion/games" / name}
    outside = (path for path in (ROOT / "companion").rglob("*.py") if not folders & set(path.parents))
    importers = [path for path in outside if any(map(own.match, imports_in(path)))]
    assert importers == [ROOT / "companion/referee/registry.py"]


def test_no_test_imports_the_tools():
    """It goes by the text, since some tests hand a script to another Python."""
    importing = re.compile(r"^\s*(from|import) tools\b", re.MULTILINE)
    tests = (ROOT / "tests").rglob("*.py")
    assert [path for path in tests if importing.search(path.read_text("utf-8"))] == []
