"""Plays real footage to the site's card reader in Chromium. FOLDER has clips and their `labels.jsonl`.

    python -m tools.site_footage cards FOLDER   the cards and the speed, beside the desktop and a YOLO11n
    python -m tools.site_footage heaps FOLDER   the WebAssembly heaps, over an hour's frames

`cards` fails if the browser and the desktop read different cards, or if the browser reads a wrong one.
Times are by the clock, so measure on an idle machine, or give `--processor-time`.
"""

import argparse
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import cv2
from playwright.sync_api import sync_playwright

from tests.drivers.browser import launch
from tests.drivers.site.site_reader import SiteReader, serving, write_reader
from tools.site_footage.cards import compare
from tools.site_footage.clips import FPS, SHORT_SIDE, clips_in
from tools.site_footage.heaps import endure

_AN_HOUR = 3600 * FPS  # frames


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=("cards", "heaps"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--site", type=Path, help="a site that is already built")
    parser.add_argument("--clips", nargs="+", metavar="NAME", help="only these")
    parser.add_argument("--short-side", type=int, default=SHORT_SIDE, help="pixels in the camera's picture")
    parser.add_argument("--processor-time", action="store_true", help="for cards, on Linux")
    parser.add_argument("--frames", type=int, default=_AN_HOUR, help="for heaps")
    return parser


def main() -> int:
    options = _parser().parse_args()
    clips = clips_in(options.folder, options.clips)
    cv2.setNumThreads(1)  # or its idle threads would spin while the browser is timed
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = stack.enter_context(serving(options.site or write_reader(scratch / "site")))
        browser = stack.enter_context(launch(stack.enter_context(sync_playwright())))
        reader = SiteReader(browser, server)
        if options.measure == "heaps":
            endure(reader, clips, options.short_side, options.frames)
        elif not compare(reader, clips, options.short_side, options.processor_time):
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
