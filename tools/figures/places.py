"""Writes a group's figures between its marks in the docs.

A table goes between `<!-- figures GROUP -->` and `<!-- end -->`, and a sentence for the README between
`<!-- headline GROUP -->` and `<!-- end -->`.
"""

import os
import re
from pathlib import Path

from tools.figures.run import ROOT, Table

PAGES = (ROOT / "README.md", ROOT / "models/README.md", *sorted((ROOT / "docs").rglob("*.md")))


def _machine() -> str:
    """A virtual machine gives little more than the make, so the family tells its generations apart."""
    cpu = dict(re.findall(r"^(model name|cpu family)\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.M))
    return f"{os.cpu_count()} cores of an {cpu['model name']} (family {cpu['cpu family']}), with no GPU"


def markdown(group: str, table: Table) -> str:
    """The table, with the command and the machine under it."""
    rows = (table.heading, ["---"] * len(table.heading), *table.rows)
    lines = "".join(f"| {' | '.join(map(str, row))} |\n" for row in rows)
    return f"\n\n{lines}\nMeasured by `python -m tools.figures {group}` on {_machine()}.\n\n"


def _fill(mark: str, text: str) -> None:
    opening = f"<!-- {mark} -->"
    pages = [page for page in PAGES if opening in page.read_text("utf-8")]
    if len(pages) != 1:
        raise SystemExit(f"{opening} must stand on one page of the docs, and stands on {len(pages)}")
    before, _, rest = pages[0].read_text("utf-8").partition(opening)
    after = rest[rest.index("<!-- end -->") :]
    pages[0].write_text(before + opening + text + after, "utf-8")


def write(group: str, table: Table) -> None:
    """Replaces what the docs say for this group."""
    _fill(f"figures {group}", markdown(group, table))
    if table.headline:
        _fill(f"headline {group}", table.headline)
