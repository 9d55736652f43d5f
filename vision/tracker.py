"""Settles cards from looks at their corners over time. It knows nothing of pixels or networks."""

from dataclasses import dataclass, field, replace

import numpy as np

from vision.faces import Face, blend, join, same_place
from vision.networks import Corner

MEMORY = 0.65  # seconds of looks that count; longer rides out noise, and is slower to change
LOST_AFTER = 0.25  # seconds without a sign of a corner before it is dropped
# A card settles after this many seconds in view if it is this sure. Surer is slower and safer.
SETTLES = ((0.06, 0.99), (0.19, 0.95), (0.39, 0.9), (0.59, 0.75))
REAL = 0.95
_SIGN = 0.3  # a look less real than this saw nothing


@dataclass(eq=False)
class Track:
    """One corner, followed from frame to frame."""

    since: float
    looks: list[tuple[float, Corner]] = field(default_factory=list)
    card: str | None = None
    missed: bool = False

    @property
    def last(self) -> Corner:
        return self.looks[-1][1]

    @property
    def span(self) -> float:
        return self.looks[-1][0] - self.looks[0][0]

    def add(self, t: float, look: Corner) -> None:
        self.missed = look.real < _SIGN
        if self.missed:
            return
        if self.looks and look.odds.max() > np.log(0.8) and look.odds[self.belief().odds.argmax()] < -4:
            self.since, self.looks, self.card = t, [], None  # another card has taken its place
        self.looks = [old for old in self.looks if t - old[0] <= MEMORY] + [(t, look)]

    def belief(self) -> Corner:
        """Looks taken while the card slid in are blurred, so the clearer half speak for it."""
        looks = [look for _, look in self.looks]
        best = sorted(looks, key=lambda look: -look.real)[: max(len(looks) * 2 // 3, 2)]
        return replace(blend(best), pose=self.last.pose)


class Tracker:
    def __init__(self) -> None:
        self.tracks: list[Track] = []

    def knows(self, pose: np.ndarray) -> bool:
        return any(same_place(pose, track.last.pose) for track in self.tracks if not track.missed)

    def found(self, t: float, look: Corner) -> None:
        if look.real >= 0.5 and not self.knows(look.pose):
            self.tracks.append(Track(t, [(t, look)]))

    def prune(self, t: float) -> None:
        """Drop corners that have gone, and those that have drifted onto an older one."""
        kept: list[Track] = []
        for track in sorted(self.tracks, key=lambda track: track.missed):
            gone = track.missed and (t - track.looks[-1][0] > LOST_AFTER or len(track.looks) == 1)
            if not gone and not any(same_place(track.last.pose, other.last.pose) for other in kept):
                kept.append(track)
        self.tracks = kept

    def settle(self) -> list[tuple[Face, list[Track]]]:
        """Each card in view with its corners, whose `card` is set once it has settled."""
        live = [track for track in self.tracks if not track.missed]
        faces = [(face, [live[i] for i in face.corners]) for face in join([t.belief() for t in live])]
        for face, tracks in faces:
            span = max(track.span for track in tracks)
            ready = face.real > REAL and any(span >= wait and face.sure > sure for wait, sure in SETTLES)
            if ready or any(track.card == face.card for track in tracks):
                for track in tracks:
                    track.card = face.card
        return faces
