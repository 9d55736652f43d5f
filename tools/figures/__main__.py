"""Measures groups of figures, and writes their tables into the docs. It needs Linux.

Name groups, or a kind of group: counts do not depend on the machine's speed, timings need an idle machine,
and soaks take long. With no name, it measures the counts and the timings.
"""

import argparse
import sys
import time

from tools.figures.groups import GROUPS
from tools.figures.measuring import trouble_measuring


def main() -> int:
    kinds: dict[str, list[str]] = {}
    for name, group in GROUPS.items():
        kinds.setdefault(group.kind, []).append(name)
    parser = argparse.ArgumentParser(
        prog="python -m tools.figures",
        description=__doc__,
        epilog="\n".join(f"{kind}: {' '.join(names)}" for kind, names in kinds.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("groups", nargs="*", metavar="GROUP", default=["counts", "timings"])
    parser.add_argument("--trial", action="store_true", help="measure a little, and write nothing")
    options = parser.parse_args()
    names = [name for asked in options.groups for name in kinds.get(asked, [asked])]
    if unknown := [name for name in names if name not in GROUPS]:
        parser.error(f"there is no group {unknown[0]!r} (see --help)")

    status = 0
    for name in names:
        began = time.monotonic()
        if trouble := trouble_measuring(name, options.trial):
            print(f"{name} was not measured: {trouble}", file=sys.stderr)
            status = 1
        else:
            print(f"{name} took {time.monotonic() - began:.0f} s\n", flush=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
