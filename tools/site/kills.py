"""python -m tools.site.kills: kills the browser at random moments of play, and counts the lost taps."""

import argparse
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from companion.site.building import build, packages
from tests.drivers.site.hosting import Hosting
from tests.drivers.site.kills import kills


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.site.kills", description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        with closing(Hosting(folder / "host", build.offline_files(packages.fetch()))) as hosting:
            done = list(kills(playwright, folder / "tablet", hosting.address, options.kills, options.seed))
    lost = sum(kill.kept < kill.shown for kill in done)
    ahead = sum(kill.kept > kill.shown for kill in done)
    print(f"{len(done)} kills: {lost} lost a tap that had been shown, and {ahead} kept one that had not")


if __name__ == "__main__":
    main()
