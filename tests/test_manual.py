"""The manual's list of the public interface is true of the code, and its links and paths lead somewhere."""

import dataclasses
import inspect
import re
from functools import reduce
from importlib import import_module

import pytest

from companion import cli
from tests.helpers import ROOT
from tests.test_tree import imports_in

COMMANDS = (ROOT / "docs/reference/commands.md").read_text("utf-8")
PAGES = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
PACKAGES = (ROOT / "companion", ROOT / "vision")


def rows_under(heading):
    """The cells of each row, in every table whose first column has this heading."""
    for table in re.findall(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", COMMANDS, re.MULTILINE):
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors_in(target)), f"{path}#{anchor}"


@pytest.mark.parametrize("page", ["architecture.md", "contributing.md"])
def test_every_file_and_folder_that_a_guide_names_is_there(page):
    text = (ROOT / "docs/design" / page).read_text("utf-8").replace("GAME", "dealer")
    for path in re.findall(r"`([\w/]+(?:/|\.py|\.txt))`", text):
        assert (ROOT / path).exists() or any(
            found for package in PACKAGES for found in package.rglob(path.rstrip("/"))
        ), path
