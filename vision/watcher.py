"""Frames in, settled cards out."""

from dataclasses import dataclass, replace
from itertools import count
from math import inf
from pathlib import Path
from statistics import mode as commonest

from vision.arrays import Image
from vision.reading.backends import MODELS, Backend
from vision.reading.crop import size_of
from vision.reading.letters import rank_for
from vision.reading.locator import Locator
from vision.reading.pyramid import Pyramid
from vision.reading.reader import Reader
from vision.sight import Advice, CardSpot, Mode, Sight, Sighting
from vision.thresholds import THRESHOLDS, Thresholds
from vision.tracking.advice import DARK, PATIENCE, has_other_suit, is_near, why_unread
from vision.tracking.camera_motion import CameraMotion
from vision.tracking.first_frame import FirstFrame
from vision.tracking.follower import Follower
from vision.tracking.long_exposure import LongExposure
from vision.tracking.motion import Motion
from vision.tracking.near_card import NearCard
from vision.tracking.outline import Outline
from vision.tracking.search import Search
from vision.tracking.tracker import TrackedCard, Tracker

AWAY = 2.0  # seconds a shown card must be out of view before showing it again counts
CLEARED = 5.0  # seconds the table must be bare before its cards may be flipped again
_MORE_TO_COME = 1.0  # seconds after one of several cards has settled, in which others are likely
_EMPTY_ROOM = 4.0  # seconds with no card before the search slows down
_FLAT = 5  # grey levels of contrast in a frame that shows nothing at all
_BLACKOUT = 2.0  # seconds of such frames before the lens is taken to be covered
_BETWEEN_CARDS = 60.0  # seconds after a card was read in which they are only a dark room
_LATELY = 10.0  # and in which a dark room is plainly light enough
_FINEST = {Mode.SHOWN: 1000, Mode.TABLE: 1400}  # pixels along the largest halving that is searched
_arrivals, _views = count(1), count(1)


@dataclass
class _Appearance:
    sighting: Sighting
    seen: float
    lying: bool  # it was on the table before the watch began


def _since(card: TrackedCard) -> float:
    return min(track.since for track in card.tracks)


def _size(card: TrackedCard) -> float:
    return size_of(card.tracks[0].pose)


class Watcher:
    """Give it every frame it has time for, in order. The same frames give the same sights.

    `dutch` makes V a queen.
    """

    def __init__(
        self,
        mode: Mode | str = Mode.SHOWN,
        models: Path = MODELS,
        dutch: bool = False,
        backend: Backend | None = None,
        thresholds: Thresholds = THRESHOLDS,
    ) -> None:
        self.mode, self.dutch, self._thresholds = Mode(mode), dutch, thresholds
        self._locator, self._reader = Locator(models, backend), Reader(models, dutch, backend, thresholds)
        self._appearances: dict[str, _Appearance] = {}
        self._size = (0, 0)
        self._first_frame: FirstFrame | None = None
        self._sight = Sight(mode=self.mode)
        self._outline = Outline()
        self._card_at = self._arrival_at = -inf

    def _begin(self, pyramid: Pyramid, t: float) -> None:
        """Start afresh for a frame of a new size."""
        self._size, finest = (pyramid.width, pyramid.height), _FINEST[self.mode]
        self._motion, self._exposure = Motion(*self._size), LongExposure()
        self._tracker = Tracker(on_table=self.mode is Mode.TABLE, thresholds=self._thresholds)
        self._search = Search(
            self._locator, *self._size, finest, self._motion.changed.shape, self._thresholds
        )
        self._follower = Follower(self._reader, self._tracker, self._motion)
        self._near_card = NearCard(self._motion.thumb.shape, t)
        self._cards: list[TrackedCard] = []
        self._caught_up = False  # a still frame has nothing more to tell
        self._card_at = self._picture_at = self._still_at = t
        self._view, self._camera_motion = next(_views), CameraMotion()
        if self.mode is Mode.TABLE:
            self._first_frame = FirstFrame(
                pyramid, self._search.sweep(pyramid, t), self._reader, self._thresholds
            )
            self._follower.adopt(pyramid, t, self._first_frame.corners)

    def see(self, frame: Image, t: float) -> Sight:
        """`frame` is an upright BGR image, and `t` its time in seconds."""
        pyramid = Pyramid(frame)
        first = (pyramid.width, pyramid.height) != self._size
        if first:
            self._begin(pyramid, t)
        moving = self._motion.update(frame)
        # Not on a table, where a card that the first frame was too dark to show would pass for a new one.
        clearest = pyramid if self.mode is Mode.TABLE else self._long_exposure(frame, moving)
        if self.mode is Mode.TABLE and self._camera_motion.moved(self._motion.thumb, t):
            self._view = next(_views)
        busy = moving or not self._caught_up
        if busy:
            if not first:  # a new search covers everywhere already
                self._search.stir(self._motion.changed)
            detections = self._search.detections(clearest, t, self._search_rate(t))
            if self._follower.update(clearest, t, detections):
                self._cards = self._tracker.settle(t)
            for track in self._tracker.tracks:
                track.note_place(t)
            self._caught_up = self._search.finished and self._follower.finished
        else:
            self._still_at = t
        covered = self._is_covered(t)
        was_near = self._near_card.spot
        self._look_for_a_near_card(t, moving)
        if busy or was_near or self._near_card.spot or not all(card.name for card in self._cards):
            self._sight = self._report(pyramid, t, covered)
        else:
            advice = self._general_advice(t)
            self._sight = replace(self._sight, t=t, new=(), advice=advice, covered=covered, view=self._view)
        self._remember(t)
        return self._sight

    def _long_exposure(self, frame: Image, moving: bool) -> Pyramid:
        picture = self._exposure.picture(frame, self._motion.brightest, moving)
        if self._exposure.is_clearer:
            self._search.stir_everywhere()
            self._follower.look_again()
            self._caught_up = False
        return Pyramid(picture)

    def _look_for_a_near_card(self, t: float, moving: bool) -> None:
        """Look only while no card reads, and only where cards are held up."""
        if self.mode is Mode.TABLE or any(card.name for card in self._cards):
            self._near_card.forget()
        else:
            self._near_card.update(self._motion.thumb, t, moving)

    def _is_covered(self, t: float) -> bool:
        if self._cards or self._motion.brightest >= DARK or self._motion.contrast >= _FLAT:
            self._picture_at = t
        return t - self._picture_at >= _BLACKOUT and t - self._arrival_at >= _BETWEEN_CARDS

    def _search_rate(self, t: float) -> float:
        thresholds = self._thresholds
        likely = [card for card in self._cards if card.name or card.face.promising]
        if likely:
            self._card_at = t
        several = len(likely) > 1 or self.mode is Mode.TABLE
        if several and t - self._arrival_at < _MORE_TO_COME:
            return thresholds.gathering_rate
        # One card held up is all there is to see, as a rule. A hand or a table may have more.
        if self.mode is Mode.SHOWN and len(likely) == 1 and likely[0].name:
            return thresholds.following_rate
        may_be_rising = self.mode is Mode.SHOWN and t - self._still_at < thresholds.just_stirred
        is_expected = may_be_rising or t - self._card_at < _EMPTY_ROOM
        return thresholds.hunting_rate if is_expected else thresholds.idle_rate

    def _arrivals_now(self, pyramid: Pyramid, t: float) -> list[Sighting]:
        """The cards that have arrived with this frame, left to right."""
        new = []
        for card in self._cards:
            if not card.name or card.name in self._appearances:
                continue
            track = max(card.tracks, key=lambda track: track.belief.real)
            corner = replace(track.belief, pose=track.pose)
            place = (float(corner.place[0]), float(corner.place[1]))
            took = t - _since(card)
            sighting = Sighting(card.name, next(_arrivals), corner.size, place, took, t, self._letter(card))
            lying = self._first_frame is not None and self._first_frame.held(card.name, corner, pyramid)
            self._appearances[card.name] = _Appearance(sighting, t, lying)
            self._search.expect(max(size_of(track.pose) for track in card.tracks))
            self._arrival_at = t
            if self.mode is Mode.TABLE:
                self._search.expect_near(place)
            self._outline.learn([track.pose for track in card.tracks])
            if not lying:
                new.append(sighting)
        return sorted(new, key=lambda sighting: sighting.place)

    def _letter(self, card: TrackedCard) -> str:
        """As most observations had it, of those that gave the card's rank."""
        rank = card.face.card[:-1]
        letters = [observation.corner.letter for track in card.tracks for observation in track.observations]
        return commonest([letter for letter in letters if rank_for(letter, self.dutch) == rank] or [rank])

    def _remember(self, t: float) -> None:
        for track in self._tracker.tracks:
            if track.card in self._appearances:
                self._appearances[track.card].seen = t
        if self.mode is Mode.SHOWN:
            self._appearances = {
                card: appearance
                for card, appearance in self._appearances.items()
                if t - appearance.seen < AWAY
            }
        elif self._appearances and all(
            t - appearance.seen > CLEARED for appearance in self._appearances.values()
        ):
            self._appearances, self._first_frame = {}, None

    def _in_view(self, t: float) -> dict[str, Sighting]:
        in_view = {}
        for card in sorted(self._cards, key=lambda card: min(track.pose[0, 2] for track in card.tracks)):
            if card.name:
                in_view[card.name] = self._as_it_is_now(self._appearances[card.name].sighting, card, t)
        return in_view

    def _as_it_is_now(self, sighting: Sighting, card: TrackedCard, t: float) -> Sighting:
        indices = [track.pose for track in card.tracks]
        x, y = indices[0][:, 2].tolist()
        on_table = self.mode is Mode.TABLE
        rests = [track.held_since for track in card.tracks if track.witness and track.seen_at_rest]
        return replace(
            sighting,
            size=_size(card),
            place=(x, y),
            still_since=min(rests, default=t),
            centre=self._outline.centre(indices) if on_table else sighting.centre,
            length=self._outline.length(indices) if on_table else sighting.length,
        )

    def _is_unread(self, card: TrackedCard, pyramid: Pyramid) -> bool:
        """A card that is too close is a blur, and looks like no card in particular."""
        if card.name or has_other_suit(card):
            return False
        return card.face.promising or (card.face.is_likely_real and is_near(card.tracks[0], pyramid))

    def _report(self, pyramid: Pyramid, t: float, covered: bool) -> Sight:
        new = self._arrivals_now(pyramid, t)
        named = self._in_view(t)
        in_view = {card: sighting for card, sighting in named.items() if not self._appearances[card].lying}
        unread = [card for card in self._cards if self._is_unread(card, pyramid)]
        unread = [card for card in unread if card.face.card not in in_view]
        stuck = max((card for card in unread if t - _since(card) > PATIENCE), key=_size, default=None)
        shown = [card for card in self._cards if card.name] + unread
        return Sight(
            t=t,
            cards=tuple(in_view.values()),
            new=tuple(new),
            settling=tuple(_size(card) for card in unread if t - _since(card) <= PATIENCE / 2),
            seen=bool(in_view or unread or self._near_card.spot),
            advice=self._advice(stuck, pyramid, t),
            likeliest=stuck.face.likeliest() if stuck and stuck.face.promising else (),
            mode=self.mode,
            covered=covered,
            lying=tuple(sighting for card, sighting in named.items() if card not in in_view),
            sizes=tuple(_size(card) for card in self._cards if card.name or card.face.promising),
            light=self._motion.light,
            view=self._view,
            spots=self._spots(shown),
            aspect=pyramid.width / pyramid.height,
        )

    def _spots(self, cards: list[TrackedCard]) -> tuple[CardSpot, ...]:
        if self._near_card.spot:  # what looks like an index may be a part of its print
            return (self._near_card.spot,)
        return tuple(self._outline.spot([track.pose for track in card.tracks], *self._size) for card in cards)

    def _advice(self, stuck: TrackedCard | None, pyramid: Pyramid, t: float) -> Advice | None:
        if t - self._near_card.since >= PATIENCE:
            return Advice.FURTHER
        return why_unread(stuck.tracks[0], pyramid, t, self.mode) if stuck else self._general_advice(t)

    def _general_advice(self, t: float) -> Advice | None:
        """When no card of the usual suits is stuck."""
        if any(has_other_suit(card) and t - _since(card) > PATIENCE for card in self._cards):
            return Advice.OTHER_SUITS
        reading = self._cards or t - self._arrival_at < _LATELY
        return Advice.LIGHT if self._motion.brightest < DARK and not reading else None
