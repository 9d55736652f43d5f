"""Breaks each condition of the card filter in turn, and runs its tests.

python -m tools.card_filter.break_conditions [FILE ...]

A condition is the test of an `if`, a loop or a comprehension, or one side of an `and` or an `or`. Each is
made always true, and then always false. It prints those that no test noticed, and exits 1 if there are any.
"""

import ast
import os
import signal
import sys
from collections.abc import Iterator
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any, NamedTuple

import pytest

ROOT = Path(__file__).parents[2]
_FILTER = ROOT / "companion/session/card_filter"
_TESTS = [
    f"tests/companion/session/{name}.py"
    for name in (
        "card_filter/test_held_up",
        "card_filter/test_on_table",
        "card_filter/test_hands_held_up",
        "card_filter/test_hands_on_table",
        "card_filter/test_places",
        "card_filter/test_any_game",
        "card_filter/test_what_counts",
        "card_filter/test_rowdy_moments",
        "test_queue",
        "test_queue_of_hands",
        "test_hands",
    )
]
_PYTEST = [
    "-xq",
    "-o",
    "addopts=",
    "-p",
    "no:cacheprovider",
    "--noconftest",
    "--assert=plain",
    "-k",
    "not restart_loses and not stored",
    *_TESTS,
]
_PATIENCE = 60  # seconds, since a break may loop for ever


class Break(NamedTuple):
    path: Path
    condition: ast.expr
    value: bool

    def __str__(self) -> str:
        return f"{self.path.name}:{self.condition.lineno}: {ast.unparse(self.condition)} as {self.value}"


def _conditions(tree: ast.AST) -> Iterator[ast.expr]:
    for node in ast.walk(tree):
        match node:
            case ast.If(test) | ast.IfExp(test) | ast.While(test):
                yield test
            case ast.comprehension(ifs=tests) | ast.BoolOp(values=tests):
                yield from tests


def breaks(path: Path) -> Iterator[Break]:
    for condition in _conditions(ast.parse(path.read_text("utf-8"))):
        if not isinstance(condition, ast.BoolOp):  # its sides are tried one by one
            yield from (Break(path, condition, value) for value in (True, False))


class _Breaker(ast.NodeTransformer):
    def __init__(self, broken: Break) -> None:
        self._broken = broken

    def visit(self, node: ast.AST) -> Any:
        condition = self._broken.condition
        if ast.dump(node, include_attributes=True) == ast.dump(condition, include_attributes=True):
            return ast.copy_location(ast.Constant(self._broken.value), node)
        return self.generic_visit(node)


def _is_noticed(broken: Break | None) -> bool:
    """In a child process, which loads the broken module in place of the real one. No file is changed."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] != 0
    usual = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> Any:
        if broken is None or Path(loader.path) != broken.path:
            return usual(loader, name)
        tree = _Breaker(broken).visit(ast.parse(broken.path.read_text("utf-8")))
        return compile(tree, loader.path, "exec")

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    signal.alarm(_PATIENCE)
    os._exit(pytest.main(_PYTEST))


def main() -> int:
    os.chdir(ROOT)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    if _is_noticed(None):
        sys.exit("the tests fail with nothing broken")
    paths = [_FILTER / name for name in sys.argv[1:]] or sorted(_FILTER.glob("*.py"))
    tried = [broken for path in paths for broken in breaks(path)]
    unnoticed = 0
    for broken in tried:
        if not _is_noticed(broken):
            unnoticed += 1
            print(broken, flush=True)
    print(f"{unnoticed} of {len(tried)} breaks went unnoticed")
    return int(unnoticed > 0)


if __name__ == "__main__":
    sys.exit(main())
