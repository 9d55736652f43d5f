"""Prints what each rule of the reader buys, by measuring again with each switched off. It needs ../shared."""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import chain
from math import inf
from pathlib import Path
from typing import Any
from unittest.mock import patch

import cv2

from tools.figures.material import Label, Score, single_cards
from tools.figures.reading import sets
from tools.figures.run import Run, Table
from vision.arrays import Image
from vision.photo import PhotoReader
from vision.reading.backends import best_backend
from vision.reading.locator import Locator
from vision.reading.reader import Reader
from vision.synthetic.household.held_out import HELD_OUT
from vision.thresholds import THRESHOLDS, Thresholds
from vision.watcher import Watcher

_SHIPPED = "Nothing"
_PROOFS = THRESHOLDS.proofs
# What is switched off, and the values that do so.
_IN_BOTH: dict[str, dict[str, Any]] = {
    "Observing again from a better pose": {"on_target": inf},
    "Reading in a mirror": {"mirrored": inf},
    "Distrusting the frame's edge": {"real_at_the_edge": 1},
    "More votes for more corners": {"votes": (1, 1, 1, 1)},
    "A looser fit for corners that agree": {"misfits": ((THRESHOLDS.differ, 1),)},
    "Holding back corners that differ": {"differ": 0},
    "Less say for a less real corner": {"doubt_of_unreal": 0},
    "Dropping what is printed on a card": {"real_to_own_its_print": 1},
}
_IN_PHOTOS: dict[str, dict[str, Any]] = {
    "Detecting right beside a better index": {"crowded_score": 1},
}
_IN_VIDEO: dict[str, dict[str, Any]] = {
    **{
        f"The proof by {proof.observations} observations": {
            "proofs": tuple(it for it in _PROOFS if it != proof)
        }
        for proof in _PROOFS[1:]
    },
    "How real a card must be to settle": {"real_to_settle": 0},
    "How real a lone index must be": {"real_alone": THRESHOLDS.real_to_settle},
    "Keeping a name through blur": {"keeps_name": 1},
    "Noticing a new card in an old place": {"sure_of_another": 1},
    "Observing a disputed card sooner": {"confirmed": 0},
    "Witnesses": {"witness": 0},
    "Ignoring print behind the cards": {"print_score": 0},
    "Hunting when a still room stirs": {"just_stirred": 0},
    "Searching sooner where things rest": {"haste_at_rest": 1},
    "Searching sooner near the last card": {"haste_near_the_last": 1},
    "A third try at a strong detection": {"strong_score": 1},
}
_EVERY = 8  # of the one-card photos, for poor frames and for holding up
_ROOMS, _ROOM_SECONDS = 5, 2  # of each kind

Settings = Mapping[str, Thresholds]
Scores = dict[str, Score]


@contextmanager
def _answering_once() -> Iterator[Callable[[], None]]:
    """Lets the settings share the networks' work. It gives a function to call before each new picture."""
    answers: dict[Hashable, Any] = {}

    def once(method: Callable[..., Any], key_of: Callable[..., Hashable]) -> Callable[..., Any]:
        def remembered(self: object, pyramid: Any, *arguments: Any) -> Any:
            key = (id(pyramid[0]), key_of(*arguments))
            if key not in answers:
                answers[key] = method(self, pyramid, *arguments)
            return answers[key]

        return remembered

    detect = once(Locator.detect, lambda *arguments: arguments)
    run = once(Reader.run, lambda detections: tuple((one.pose.tobytes(), one.dark) for one in detections))
    with patch.object(Locator, "detect", detect), patch.object(Reader, "run", run):
        yield answers.clear


def on_photos(settings: Settings, photos: Iterable[tuple[Image, Label]]) -> Scores:
    """Each setting's score."""
    backend, scores = cache(best_backend()), defaultdict[str, Score](Score)
    readers = {name: PhotoReader(backend=backend, thresholds=one) for name, one in settings.items()}
    with _answering_once() as forget:
        for image, label in photos:
            forget()
            for name, reader in readers.items():
                scores[name].add_photo(set(reader.read(image)), label)
    return scores


def on_video(settings: Settings, reels: Iterable[sets.Reel]) -> Scores:
    """Each setting's score."""
    backend, scores = cache(best_backend()), defaultdict[str, Score](Score)
    with _answering_once() as forget:
        for mode, showings in reels:
            watchers = {
                name: Watcher(mode, backend=backend, thresholds=one) for name, one in settings.items()
            }
            for frames, cards, allowed in showings:
                named: dict[str, set[str]] = {name: set() for name in settings}
                for image, t in frames:
                    forget()
                    for name, watcher in watchers.items():
                        named[name] |= {sighting.card for sighting in watcher.see(image, t).new}
                for name in settings:
                    scores[name].add(named[name], cards, allowed)
    return scores


def _settings(changes: dict[str, dict[str, Any]]) -> Settings:
    return {_SHIPPED: THRESHOLDS} | {name: replace(THRESHOLDS, **values) for name, values in changes.items()}


def _cell(name: str, scores: Scores) -> str:
    """The shipped reader's counts, or how a setting's differ from them."""
    if name not in scores:
        return ""
    score, shipped = scores[name], scores[_SHIPPED]
    if name == _SHIPPED:
        return f"{score.read} read, {score.wrong} wrong"
    changes = {"read": score.read - shipped.read, "wrong": score.wrong - shipped.wrong}
    return ", ".join(f"{change:+} {what}" for what, change in changes.items() if change) or "same"


def worth(run: Run) -> Table:
    cv2.setNumThreads(1)
    in_photos, in_video = _settings(_IN_BOTH | _IN_PHOTOS), _settings(_IN_BOTH | _IN_VIDEO)
    held = run.sample(single_cards()[::_EVERY])
    rooms = (sets.rooms(thing, run.size(_ROOMS, 1), _ROOM_SECONDS) for thing in run.sample(HELD_OUT))
    columns = {
        "Photos": on_photos(in_photos, sets.real_photos(run)),
        "Poor frames": on_photos(in_photos, sets.poor_frames(run, held)),
        "Video": on_video(in_video, sets.real_video(run)),
        "Held up": on_video(in_video, (sets.held_up(kind, held) for kind in sets.HELD_UP)),
        "Rooms": on_video(in_video, chain.from_iterable(rooms)),
    }
    rows = [
        (name, *(_cell(name, scores) for scores in columns.values())) for name in {**in_photos, **in_video}
    ]
    return Table(("Switched off", *columns), rows)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.reader_parts", description=__doc__)
    parser.add_argument("--trial", action="store_true", help="measure only a little")
    is_trial = parser.parse_args().trial
    with tempfile.TemporaryDirectory() as scratch:
        table = worth(Run(Path(scratch), is_trial))
    for row in (table.heading, *table.rows):
        print(*row, sep=" | ")


if __name__ == "__main__":
    main()
