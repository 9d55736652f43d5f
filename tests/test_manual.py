"""The manual is true of the code: its examples run, and its names, labels and links exist."""

import dataclasses
import doctest
import inspect
import re
from functools import reduce
from importlib import import_module

import cv2
import pytest

from companion import cli
from companion.referee.record import replay
from tests.helpers import ROOT
from tests.test_tree import imports_in
from vision.synthetic.clips import FPS, Studio, at

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("[dm]*/README.md"), *(ROOT / "docs").rglob("*.md")]
TEXTS = {page.relative_to(ROOT).as_posix(): page.read_text("utf-8") for page in sorted(PAGES)}
INTERFACE = TEXTS["docs/reference/commands.md"] + TEXTS["docs/reference/python.md"]
PACKAGES = (ROOT / "companion", ROOT / "vision")


def rows_under(heading):
    """The cells of each row, in every table whose first column has this heading."""
    for table in re.findall(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", INTERFACE, re.MULTILINE):
        yield from (re.split(r"(?<!\\)\|", line)[1:] for line in table.splitlines())


def listed_under(heading):
    """Each name in a row's second cell, with its first cell. An empty first cell repeats the one above."""
    owner = None
    for first, second, *_ in rows_under(heading):
        owner = first.strip(" `") or owner
        yield from ((owner, code) for code in re.findall("`(.+?)`", second))


NAMES, MEMBERS = list(listed_under("Module")), list(listed_under("Class"))
MODULE_OF = {re.match(r"\w+", code)[0]: module for module, code in NAMES}


def class_named(name):
    return getattr(import_module(MODULE_OF[name]), name)


@pytest.mark.parametrize(("module", "code"), NAMES)
def test_a_listed_name_is_in_its_module_and_takes_the_arguments_shown(module, code):
    path, is_called, arguments = code.removesuffix(")").partition("(")
    found = reduce(getattr, path.split("."), import_module(module))
    if not is_called:
        return
    signature = inspect.signature(found)
    shown = ["self"] * ("." in path) + re.findall(r"\w+=?", arguments)
    by_place = [name for name in shown if not name.endswith("=")]
    assert by_place == list(signature.parameters)[: len(by_place)]
    signature.bind(*by_place, **{name[:-1]: None for name in shown if name.endswith("=")})


@pytest.mark.parametrize(("owner", "member"), MEMBERS)
def test_a_listed_member_is_in_its_class(owner, member):
    cls = class_named(owner)
    declared = any(member in inspect.get_annotations(base) for base in cls.__mro__)
    assert hasattr(cls, member) or declared or member in cls.__init__.__code__.co_names


def test_all_that_a_game_must_or_may_give_is_listed():
    needed = {("Game", name) for name in class_named("Game").__abstractmethods__}
    for owner in ("GameKind", "CardsWanted", "Offer"):
        needed |= {(owner, field.name) for field in dataclasses.fields(class_named(owner))}
    assert needed - set(MEMBERS) == set()


def test_the_example_game_imports_only_what_is_listed():
    public = {f"{module}.{name}" for name, module in MODULE_OF.items()} | set(MODULE_OF.values())
    used = {name for name in imports_in(ROOT / "tests/red_or_black.py") if name.startswith("companion")}
    packages = {module.rpartition(".")[0] for module in public}
    assert used - public - packages == set()


def flags_of(parser):
    return {action.option_strings[0] for action in parser._actions if action.option_strings} - {"-h"}


def test_the_listed_commands_and_flags_are_those_of_the_command_line():
    parser = cli._parser()
    [commands] = [action.choices for action in parser._actions if isinstance(action.choices, dict)]
    listed = {}
    for usage, _, json_keys, *_ in rows_under("Command"):
        name = re.match(r" `(\w*)", usage)[1] or "tableside"
        flags = {*re.findall(r"(?<=[`\[])-[-\w]+", usage), *(["--json"] if json_keys.strip() else [])}
        listed[name] = listed.get(name, set()) | flags
    assert listed == {name: flags_of(one) for name, one in {"tableside": parser, **commands}.items()}


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-").lower() for heading in headings}


@pytest.mark.parametrize("name", TEXTS)
def test_every_link_leads_somewhere(name):
    page = ROOT / name
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", TEXTS[name]):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors_in(target)), f"{path}#{anchor}"


def test_every_page_and_picture_is_linked_to():
    links = ((name, path) for name, text in TEXTS.items() for path in re.findall(r"\]\(([^)#]+)", text))
    targets = {((ROOT / name).parent / path).resolve() for name, path in links}
    assert {path.resolve() for path in (ROOT / "docs").rglob("*.*")} - targets == set()


@pytest.mark.parametrize("page", ["architecture.md", "checks.md", "contributing.md", "reader.md", "site.md"])
def test_every_file_and_folder_that_a_guide_names_is_there(page):
    text = TEXTS[f"docs/design/{page}"].replace("GAME", "dealer").replace("`trial/`", "")
    for path in re.findall(r"`([\w/-]+(?:\w/|\.py|\.js|\.txt))`", text):
        assert (ROOT / path).exists() or any(
            found for package in PACKAGES for found in package.rglob(path.rstrip("/"))
        ), path


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", TEXTS[name], re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def example_files(tmp_path_factory):
    """A folder with the photo and the video that the examples open."""
    folder, studio = tmp_path_factory.mktemp("examples"), Studio(size=(640, 480))
    cv2.imwrite(str(folder / "hand.jpg"), studio.frame([("10H", at(-0.25)), ("AS", at(0.25))]))
    video = cv2.VideoWriter(str(folder / "turn.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), FPS, (640, 480))
    for image in studio.show(["9C"]):
        video.write(image)
    video.release()
    return folder


@pytest.mark.parametrize(
    "example",
    [pytest.param(block, id=name) for name in TEXTS for block in blocks(name, "(?:pycon|python|py)")],
)
def test_a_python_example_prints_what_it_shows(example, example_files, monkeypatch):
    monkeypatch.chdir(example_files)
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(example, {}, "example", None, 0)
    )
    assert results.attempted and not results.failed


def test_the_example_record_is_a_turn_won_at_the_second_guess():
    [record] = blocks("docs/reference/records.md", "json")
    assert replay(record).summary()["drinks"] == {"Ann": 0, "Bo": 0, "Cy": 3}


@pytest.mark.parametrize("name", [name for name in TEXTS if name.startswith("docs/guide/")])
def test_a_label_in_the_guide_is_one_that_the_app_has(name):
    source = "".join(path.read_text("utf-8") for path in (ROOT / "companion").rglob("*.py"))
    labels = re.findall(r"\*\*(.+?)\*\*", TEXTS[name])
    assert [label for label in labels if not label.endswith(".") and f'"{label}"' not in source] == []


def test_each_group_of_figures_is_listed_and_has_one_table():
    listed = re.findall(
        r"^\| `(?:counts|timings|soaks)` \| (.*?) \|", TEXTS["docs/design/checks.md"], re.MULTILINE
    )
    groups = re.findall(
        r'^    "([\w-]+)": Group', (ROOT / "tools/figures/groups.py").read_text(), re.MULTILINE
    )
    filled = re.findall(r"<!-- figures ([\w-]+) -->\n\n\|", "".join(TEXTS.values()))
    assert sorted(re.findall("`(.+?)`", "".join(listed))) == sorted(groups) == sorted(filled)
