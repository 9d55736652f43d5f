"""Follows corners through a video, and reads one again only when it may have changed."""

from dataclasses import dataclass
from math import inf

import numpy as np

from vision.arrays import Image
from vision.reading.corner import Corner
from vision.reading.locator import Detection
from vision.reading.pyramid import Pyramid
from vision.reading.reader import JITTERS, Reader, next_batch
from vision.tracking.flow import SmallFrame, likeness
from vision.tracking.motion import Motion
from vision.tracking.rejected_spots import RejectedSpots
from vision.tracking.tracker import Track, Tracker

_MOST_AGAIN, _MOST_NEW = 8, 8  # corners and detections observed in one frame; the rest wait
_MOST_WAITING = 60


@dataclass(eq=False)
class _LastObservation:
    """How a track looked when it was last read, and whether anything has stirred near it since."""

    t: float
    patch: Image
    stirred: bool = False


def _is_fresh(track: Track) -> bool:
    """Whether it is worth an observation in every frame."""
    thresholds = track.thresholds
    tries = thresholds.eager_tries if track.belief.real > thresholds.likely_real else thresholds.wary_tries
    return not track.card and track.tries < tries


def _may_be_passing(track: Track) -> bool:
    return track.card is not None and not track.seen_at_rest


def _next_jitter(track: Track) -> Detection:
    return Detection(track.pose @ JITTERS[track.tries % len(JITTERS)], track.belief.dark, track.score)


class Follower:
    def __init__(self, reader: Reader, tracker: Tracker, motion: Motion) -> None:
        self._reader, self._tracker, self._motion = reader, tracker, motion
        self._last_observations: dict[Track, _LastObservation] = {}
        self._waiting: list[Detection] = []
        self._rejected = RejectedSpots(tracker.thresholds.rejected_for)
        self._last_small: SmallFrame | None = None
        self._small_of: Pyramid | None = None

    @property
    def finished(self) -> bool:
        """Whether a still frame has nothing more to tell."""
        return not self._waiting and not any(map(self._in_doubt, self._tracker.tracks))

    def _in_doubt(self, track: Track) -> bool:
        return (
            _is_fresh(track)
            or track.missed
            or self._last_observations[track].stirred
            or _may_be_passing(track)
        )

    def _small(self, pyramid: Pyramid) -> SmallFrame:
        """Of this frame. None is made while nothing followed moves, and the last one stays good for flow."""
        if self._last_small is None or self._small_of is not pyramid:
            self._last_small, self._small_of = SmallFrame(pyramid), pyramid
        return self._last_small

    def _follow(self, pyramid: Pyramid) -> None:
        """Carry the tracks and the waiting detections along with what they lie on."""
        tracks, waiting, before = self._tracker.tracks, self._waiting, self._last_small
        if before is None or not (tracks or waiting):
            return
        poses = np.array([track.pose for track in tracks] + [detection.pose for detection in waiting])
        places = poses[:, :, 2]
        stirred = self._motion.near(places)
        if not stirred.any():
            return
        places[stirred] += before.shifts(places[stirred], self._small(pyramid))
        for track, pose, moved in zip(tracks, poses, stirred.tolist(), strict=False):
            track.pose = pose
            self._last_observations[track].stirred |= moved
        self._waiting = [
            Detection(pose, detection.dark, detection.score)
            for detection, pose in zip(waiting, poses[len(tracks) :], strict=True)
        ]

    def _is_due(self, track: Track, pyramid: Pyramid, t: float) -> bool:
        last, thresholds = self._last_observations[track], track.thresholds
        if track.missed:
            return t - last.t >= thresholds.missed_gap
        if _is_fresh(track):
            return True
        if _may_be_passing(track) and t - track.still_since >= thresholds.rested:
            return True
        if not last.stirred:
            return False
        if track.disputed:  # flow may have carried it onto the card that took its place
            return True
        if t - last.t >= (thresholds.settled_gap if track.card else thresholds.stuck_gap):
            return True
        return likeness(last.patch, self._small(pyramid).patch(track.pose)) < thresholds.alike

    def _note_observation(self, track: Track, pyramid: Pyramid, t: float) -> None:
        self._last_observations[track] = _LastObservation(t, self._small(pyramid).patch(track.pose))

    def _observe_again(self, pyramid: Pyramid, t: float) -> bool:
        due = [track for track in self._tracker.tracks if self._is_due(track, pyramid, t)]
        if not due:
            return False
        due = sorted(due, key=lambda track: self._last_observations[track].t)[:_MOST_AGAIN]
        corners = self._reader.read(pyramid, [_next_jitter(track) for track in due], tries=2)
        for track, corner in zip(due, corners, strict=True):
            track.add(t, corner)
            self._note_observation(track, pyramid, t)
        self._doubt_other_corners({track.card for track in due if track.card and track.missed})
        return True

    def _doubt_other_corners(self, cards: set[str]) -> None:
        """A pale card can leave a pale cloth with a stir at only one of its corners."""
        for track in self._tracker.tracks:
            if track.card in cards and not track.missed:
                self._last_observations[track].stirred = True

    def _take_up(self, corner: Corner, pyramid: Pyramid, t: float) -> bool:
        track = self._tracker.take_up(t, corner)
        if track:
            self._note_observation(track, pyramid, t)
        return track is not None

    def _is_followed(self, detection: Detection) -> bool:
        return self._tracker.confirm(detection.pose, detection.score)

    def _observe_detections(self, pyramid: Pyramid, t: float) -> bool:
        if not self._waiting:
            return False
        self._waiting.sort(key=lambda detection: -detection.score)
        del self._waiting[_MOST_WAITING:]
        observed, taken_up = 0, False
        while batch := next_batch(self._waiting, self._is_followed, _MOST_NEW - observed):
            observed += len(batch)
            tries = 3 if batch[0].score > self._tracker.thresholds.strong_score else 2
            for detection, corner in zip(batch, self._reader.read(pyramid, batch, tries), strict=True):
                taken_up |= self._take_up(corner, pyramid, t)
                if corner.real < self._tracker.thresholds.real_to_follow:
                    self._rejected.add(detection, t)
        if self._waiting:
            self._small(pyramid)  # to follow them from
        return taken_up

    def look_again(self) -> None:
        """The picture is clearer, so what did not read may now."""
        self._rejected.clear()
        for track, last in self._last_observations.items():
            last.stirred |= track.card is None

    def adopt(self, pyramid: Pyramid, t: float, corners: list[Corner]) -> None:
        """Follow corners that have been read elsewhere, and have lain there all along."""
        for corner in corners:
            self._take_up(corner, pyramid, t)
        for track in self._tracker.tracks:
            track.still_since = -inf

    def update(self, pyramid: Pyramid, t: float, detections: list[Detection]) -> bool:
        """Follow what has moved, and read what is due. Says whether the tracker has learnt anything."""
        self._last_observations = {track: self._last_observations[track] for track in self._tracker.tracks}
        self._follow(pyramid)
        observed = self._observe_again(pyramid, t)
        self._waiting += self._rejected.without(detections, t)
        return self._observe_detections(pyramid, t) or observed
