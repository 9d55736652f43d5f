"""How well, and how fast, the reader reads video."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import count, islice
from statistics import geometric_mean

import cv2
import numpy as np

from tools.figures.material import Label, Score, footage, labels, roughening, single_cards
from tools.figures.run import SHARED, Run, Table
from vision.capture.sources import Frame, Video, every_frame
from vision.measuring.benchmark import TimedClip, drawn_scenes, run_scenes
from vision.pictures import open_picture
from vision.sight import Mode
from vision.synthetic.camera import jpeg
from vision.synthetic.clips import FPS
from vision.synthetic.household.held_out import HELD_OUT
from vision.synthetic.household.scenes import Thing, room_video
from vision.synthetic.kit import drawn_kit
from vision.watcher import Watcher

_DECK = "deck-shown.mp4"
_ROOMS, _ROOM_SECONDS = 100, 6  # of each kind of room with no card, which makes an hour
_FIRST_ROOM = 100  # those before it guided the thresholds


def _first_seen(frames: Iterable[Frame], mode: Mode) -> dict[str, float]:
    """When each card was first reported."""
    watcher, seen = Watcher(mode), dict[str, float]()
    for image, t in frames:
        for sighting in watcher.see(image, t).new:
            seen.setdefault(sighting.card, t)
    return seen


def _watch_clip(label: Label, score: Score, every: int = 1) -> dict[str, float]:
    frames = islice(every_frame(Video(str(SHARED / "clips" / label["file"]))), 0, None, every)
    seen = _first_seen(frames, Mode.TABLE if "flips" in label["file"] else Mode.SHOWN)
    score.add(set(seen), {card for shown in label["shown"] for card in shown["cards"]}, set())
    return seen


def _deck_row(title: str, label: Label, every: int) -> tuple[object, ...]:
    score, steady = Score(), {card: shown["steady_at"] for shown in label["shown"] for card in shown["cards"]}
    seen = _watch_clip(label, score, every)
    slowest = max(seen[card] - steady[card] for card in seen.keys() & steady)
    return f"{title}. The slowest card took {slowest:.1f} s", *score.cells


def clips(run: Run) -> Table:
    cv2.setNumThreads(1)
    real, others, by_name = Score(), Score(), {label["file"]: label for label in labels("clips")}
    for label in run.sample(labels("footage")):
        real.add_footage(set(_first_seen(run.frames(footage(label)), label["mode"])), label)
    deck = by_name.pop(_DECK)
    for label in run.sample(list(by_name.values())):
        _watch_clip(label, others)
    rows = [
        ("Real footage, with hands, rooms and moving cameras", *real.cells),
        _deck_row("A deck shown card by card", deck, 1),
        _deck_row("The same, at a third of the frame rate", deck, 3),
        ("A backlit deck, a showdown, a swinging light and a casino table", *others.cells),
    ]
    return Table(("Video", "Read", "Wrong"), rows)


class _HeldStill:
    """Random numbers for one frame of a held card: the pose and the lamp stay, and all else is fresh."""

    def __init__(self, card: int, fresh: np.random.Generator) -> None:
        self._steady, self._fresh = np.random.default_rng(card), fresh
        self.standard_normal = fresh.standard_normal

    def uniform(self, low: float, high: float) -> float:
        is_smear_angle = high == 180
        value = (self._fresh if is_smear_angle else self._steady).uniform(low, high)
        return value + self._fresh.normal(0, 0.008)


def party(run: Run) -> Table:
    cv2.setNumThreads(1)
    rough, fresh, score = roughening(), np.random.default_rng(0), Score()
    condition = rough["GOOD"] | rough["CONDITIONS"]["party"]
    for number, label in enumerate(run.sample(single_cards())):
        photo, frames, size = open_picture(SHARED / "photos" / label["file"]), [], None
        for frame in range(FPS):
            image = rough["roughen"](photo, label["index_px"], _HeldStill(number, fresh), **condition)
            size = size or image.shape[1::-1]  # a large photo's canvas varies with the tremor
            shake = np.c_[np.eye(2), fresh.normal(0, 2, 2)]
            image = cv2.warpAffine(image, shake, size, borderMode=cv2.BORDER_REPLICATE)
            frames.append(Frame(jpeg(image, 75), frame / FPS))
        score.add_photo(set(_first_seen(frames, Mode.SHOWN)), label)
    row = ("Each one-card photo, held up for a second in a party's conditions", *score.cells)
    return Table(("Video", "Read", "Wrong"), [row])


def rooms(thing: Thing, how_many: int, seconds: float) -> Iterator[Iterator[Frame]]:
    """The frames of each room, in lettering that training never used."""
    kit = drawn_kit(seed=3)
    for number in range(_FIRST_ROOM, _FIRST_ROOM + how_many):
        rng = np.random.default_rng([zlib.crc32(thing.__name__.encode()), number])
        yield map(Frame, room_video(rng, kit, thing, seconds, FPS), count(0, 1 / FPS))


def in_rooms(run: Run) -> Table:
    cv2.setNumThreads(1)
    rows, how_many = [], run.size(_ROOMS, 1)
    for thing in run.sample(HELD_OUT):
        named = [_first_seen(frames, Mode.SHOWN) for frames in rooms(thing, how_many, _ROOM_SECONDS)]
        title = thing.__name__.replace("_", " ").capitalize()
        rows.append((title, f"{sum(map(bool, named))} of {how_many}", sum(map(len, named))))
    return Table(("What the room holds", "Rooms in which a card was named", "Cards named"), rows)


def speed(run: Run) -> Table:
    real = run.sample(labels("footage"))
    scenes = (TimedClip(label["file"], run.frames(footage(label)), label["mode"]) for label in real)
    timing = run_scenes(scenes)
    stock, ms = timing.stock_ms, timing.scenes
    moving = geometric_mean(ms[label["file"]] for label in real if not label.get("still"))
    drawn = run_scenes(drawn_scenes()[: run.size(3, 1)])

    def row(title: str, ours: float, theirs: float = stock) -> tuple[str, str, str]:
        return title, f"{ours:.2f} ms", f"{theirs / ours:.1f}"

    rows = [
        row("A stock YOLO26n", stock),
        row("**Real footage: the geometric mean of the clips where things move**", moving),
        row(f"Its slowest clip, `{max(ms, key=ms.__getitem__)}`", max(ms.values())),
        row("A room with people and no cards", ms["room.mp4"]),
        *(row("Cards that lie still", ms[label["file"]]) for label in real if label.get("still")),
        *(row(f"Drawn: {name.lower()}", ours, drawn.stock_ms) for name, ours in drawn.scenes.items()),
        row("Drawn: nothing moves", drawn.still_ms, drawn.stock_ms),
    ]
    headline = f"On real footage it reads a frame {stock / moving:.1f} times as fast as a stock YOLO26n."
    return Table(("Scene", "A frame takes", "Times as fast"), rows, headline)
