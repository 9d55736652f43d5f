"""Frames in, settled cards out."""

from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from vision.crop import Array, Pyramid
from vision.faces import Face
from vision.motion import Motion, within
from vision.networks import MODELS, Locator, Reader
from vision.search import Pace, Search
from vision.sight import Advice, Mode, Sight, Sighting
from vision.tracker import Track, Tracker

AWAY = 2.0  # seconds a shown card must be out of view before showing it again counts
CLEARED = 5.0  # seconds the table must be bare before its cards may be flipped again
PATIENCE = 0.8  # seconds of failing to read before it gives advice, or rests
_REREAD = {True: 0.1, False: 0.6}  # seconds between looks at a settled corner, by whether it moves
_DARK = 45  # grey level of the brightest part of a frame that needs more light
_MOST_NEW = 8  # finds looked at in one frame; the rest wait for the next
_FINEST = {Mode.SHOWN: 1000, Mode.TABLE: 1400}
_arrivals = count(1)


@dataclass
class _Visit:
    sighting: Sighting
    seen: float
    lying: bool  # it was on the table before the watch began


class Watcher:
    """Give it every frame it has time for, in order. The same frames give the same sights."""

    def __init__(self, mode: Mode | str = Mode.SHOWN, models: Path = MODELS) -> None:
        self.mode = Mode(mode)
        self._locator, self._reader = Locator(models), Reader(models)
        self._visits: dict[str, _Visit] = {}
        self._sight = Sight()
        self._moved_at = 0.0
        self._reset(0, 0)

    def _reset(self, width: int, height: int) -> None:
        self._size = (width, height)
        self._motion, self._tracker = Motion(), Tracker()
        self._search = Search(self._locator, width, height, _FINEST[self.mode])
        self._waiting: list[Array] = []

    def see(self, frame: Array, t: float) -> Sight:
        """`frame` is an upright BGR image, and `t` its time in seconds."""
        if frame.shape[1::-1] != self._size:
            self._reset(frame.shape[1], frame.shape[0])
        moving = self._motion.update(frame)
        if moving:
            self._moved_at = t
            self._search.stir(self._motion.changed)
        unread = any(track.missed or not track.card for track in self._tracker.tracks)
        if (
            moving
            or self._waiting
            or not self._search.finished
            or (unread and t - self._moved_at < PATIENCE * 2)
        ):
            self._look(Pyramid(frame), t, moving)
            self._sight = self._report(self._tracker.settle(), t)
        else:
            self._sight = replace(self._sight, t=t, new=(), settling=())
        self._remember(t)
        return self._sight

    def _around(self, cells: Array, track: Track) -> bool:
        near, far = ((track.last.place + track.last.size * reach) / self._size for reach in (-1.5, 1.5))
        return within(cells, *near, *far) > 0

    def _look(self, pyramid: Pyramid, t: float, moving: bool) -> None:
        tracker = self._tracker
        for track in tracker.tracks:
            rest = _REREAD[moving and self._around(self._motion.changed, track)]
            if track.missed or not track.card or t - track.looks[-1][0] > rest:
                track.add(t, self._reader.home_in(pyramid, track.last.pose, looks=2))
        tracker.prune(t)
        live = [track for track in tracker.tracks if not track.missed]
        # One card held up is all there is to see, as a rule. A hand or a table may have more.
        alone = self.mode is Mode.SHOWN and len(self._sight.cards) + len(self._sight.settling) == 1
        following = alone and any(track.card for track in live)
        if following:
            self._search.expect(min(track.last.size for track in live if track.card), t)
        pace = Pace.MOPPING_UP if not moving else Pace.FOLLOWING if following else Pace.HUNTING
        finds = self._search.finds(pyramid, t, pace) + self._waiting
        finds = [pose for pose in finds if not tracker.knows(pose)]
        for pose in finds[:_MOST_NEW]:
            if not tracker.knows(pose):
                tracker.found(t, self._reader.home_in(pyramid, pose))
        self._waiting = finds[_MOST_NEW : _MOST_NEW * 4]

    def _report(self, faces: list[tuple[Face, list[Track]]], t: float) -> Sight:
        in_view: dict[str, Sighting] = {}
        new, unread = [], []
        for face, tracks in sorted(faces, key=lambda pair: min(track.last.place[0] for track in pair[1])):
            card, corner = face.card, tracks[0].last
            if tracks[0].card != card:
                unread.append((face, min(tracks, key=lambda track: track.since)))
                continue
            place = (float(corner.place[0]), float(corner.place[1]))
            if card not in self._visits:
                sighting = Sighting(
                    card, next(_arrivals), corner.size, place, t - min(k.since for k in tracks), t
                )
                lying = self.mode is Mode.TABLE and not self._around(self._motion.stirred, tracks[0])
                self._visits[card] = _Visit(sighting, t, lying)
                new += [] if lying else [sighting]
            if not self._visits[card].lying:
                in_view[card] = replace(self._visits[card].sighting, size=corner.size, place=place)
        unread = [(face, track) for face, track in unread if face.promising and face.card not in in_view]
        stuck = [(face, track) for face, track in unread if t - track.since > PATIENCE]
        face_and_track = max(stuck, key=lambda pair: pair[1].last.size, default=None)
        return Sight(
            t=t,
            cards=tuple(in_view.values()),
            new=tuple(new),
            settling=tuple(track.last.size for _, track in unread if t - track.since <= PATIENCE / 2),
            seen=bool(in_view or unread),
            advice=self._advice(face_and_track[1] if face_and_track else None, bool(faces)),
            likeliest=face_and_track[0].likeliest() if face_and_track else (),
            mode=self.mode,
            covered=self._motion.contrast < 5 and self._motion.brightest < _DARK and not faces,
        )

    def _advice(self, stuck: Track | None, anything: bool) -> Advice | None:
        if self._motion.brightest < _DARK and (stuck or not anything):
            return Advice.LIGHT
        if stuck is None:
            return None
        if stuck.last.size < 13:
            return Advice.CLOSER
        return Advice.STILL if self._around(self._motion.changed, stuck) else Advice.CORNER

    def _remember(self, t: float) -> None:
        for track in self._tracker.tracks:
            if track.card in self._visits:
                self._visits[track.card].seen = t
        if self.mode is Mode.SHOWN:
            self._visits = {card: visit for card, visit in self._visits.items() if t - visit.seen < AWAY}
        elif all(t - visit.seen > CLEARED for visit in self._visits.values()):
            self._visits = {}
