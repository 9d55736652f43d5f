"""Draws a script's shots and reads them with the real reader. The sights can be kept, and played again."""

import gzip
import pickle
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import chain
from pathlib import Path

from tests.tables.heedless.script import Move, Script, Shot
from tests.tables.nights import names
from vision.arrays import Array
from vision.sight import Sight
from vision.synthetic.clips import FPS, Limb, Placed, Studio, at
from vision.synthetic.scenes import Cloth, fan
from vision.synthetic.tabletop import TableTop
from vision.watcher import Watcher

Reel = list[list[Sight]]  # for each shot
_RATE = 8  # frames a second, as on a slow tablet
_HELD_UP, _LOOKING_DOWN, _LOOKING_DOWN_ON_HANDS = (640, 360), (960, 540), (1280, 720)
_DRAWN_AT_REST = 0.3  # seconds of a rest that get new frames. After that, the last is given again
_SETTLING, _SLOW_GAP = 0.5, 0.5  # seconds: this far into a rest, the frame is given only this often
_TWO_HANDS_APART, _TWO_HANDS_TALL = 0.42, 0.48  # shares of the picture's height


class _SlowStudio(Studio):
    """Draws only the frames that a slow camera would take. In place of the others it gives the last again."""

    _last: Array | None = None
    _under: tuple[object, Array] | None = None  # some cards that lie on the table, and their picture

    def scenery(self, cards: Sequence[Placed] = ()) -> Array:
        """Lays only the top card, if those under it are as they were."""
        if len(cards) < 2:
            return super().scenery(cards)
        *under, (top, place) = cards
        key = [(card, where.tobytes()) for card, where in under]
        if self._under is None or self._under[0] != key:
            self._under = key, super().scenery(under)
        cloth = Cloth(self._under[1].copy())
        cloth.lay(self._face(top), self._view @ place)
        return cloth.image

    def _skipped(self) -> Array | None:
        is_due = (self._frames + 1) * _RATE // FPS > self._frames * _RATE // FPS
        if is_due or self._last is None:
            return None
        self._frames += 1
        return self._last

    def shoot(self, scenery: Array, limbs: Sequence[Limb] = ()) -> Array:
        skipped = self._skipped()
        self._last = super().shoot(scenery, limbs) if skipped is None else skipped
        return self._last

    def frame(
        self, cards: Sequence[Placed] = (), fingers: Sequence[tuple[float, float, float]] = ()
    ) -> Array:
        skipped = self._skipped()
        return super().frame(cards, fingers) if skipped is None else skipped


class _Shoot:
    def __init__(self, script: Script) -> None:
        self._is_held = script.is_held_up
        has_hands = any(shot.hands for shot in script.shots)
        size = _HELD_UP if self._is_held else _LOOKING_DOWN_ON_HANDS if has_hands else _LOOKING_DOWN
        self._studio = _SlowStudio(script.seed, size, patterned=not self._is_held)
        self._table = TableTop(self._studio, script.seed, len(script.players))
        self._watcher, self._t = Watcher(script.mode), 0.0
        self._last: Array | None = None

    def _two_hands(self, cards: Sequence[str], seconds: float) -> Iterator[Array]:
        spread = fan(len(cards) // 2, self._studio.design.rank_height * 2.3)
        sides = (at(x, 0, _TWO_HANDS_TALL) for x in (-_TWO_HANDS_APART, _TWO_HANDS_APART))
        places = [side @ place for side in sides for place in spread]
        return self._studio.hold(list(zip(cards, places, strict=True)), seconds)

    def _frames(self, shot: Shot) -> Iterator[Array]:
        studio, table, cards = self._studio, self._table, names(shot.cards)
        match shot.move:
            case Move.REST:
                drawn = min(shot.seconds, _DRAWN_AT_REST)
                return studio.empty(drawn) if self._is_held else table.rest(drawn)
            case Move.SHUFFLE if self._is_held:
                return chain(studio.empty(_DRAWN_AT_REST), studio.shuffle(cards))
            case Move.SHUFFLE:
                return chain(table.gather(), table.rest(_DRAWN_AT_REST), table.shuffle(cards))
            case Move.HOLD:
                return studio.show(cards, shot.seconds, shot.tall)
            case Move.HOLD_TWO_HANDS:
                return self._two_hands(cards, shot.seconds)
            case Move.PASS:
                return studio.sweep(cards[0]) if self._is_held else table.carry(cards[0])
            case Move.PUT:
                return chain(table.put(cards[0], *shot.place), table.rest(_DRAWN_AT_REST))
            case Move.TAKE:
                return table.take(cards[0])
            case Move.NUDGE:
                return table.nudge(cards[0])
            case Move.ARM:
                return table.passing_arm()
            case Move.DISCARD:
                return table.discard(shot.hands[0][0], cards)
            case Move.TURN_OVER:
                return table.turn_over({chair: names(hand) for chair, hand in shot.hands})

    def _still(self, frame: Array, seconds: float) -> Iterator[Sight]:
        start = self._t
        while self._t - start < seconds:
            self._t += 1 / _RATE if self._t - start < _SETTLING else _SLOW_GAP
            yield self._watcher.see(frame, self._t)

    def sights(self, shot: Shot) -> Iterator[Sight]:
        for frame in self._frames(shot):
            self._t += 1 / FPS
            if frame is not self._last:
                self._last = frame
                yield self._watcher.see(frame, self._t)
        if shot.move in (Move.REST, Move.PUT) and self._last is not None:
            yield from self._still(self._last, shot.seconds - _DRAWN_AT_REST)


def film(script: Script, cache: Path | None = None) -> Reel:
    """What the reader reports of each shot. Empty the `cache` when the reader or the drawing changes."""
    name = sha256(repr((script.mode, script.seed, script.shots)).encode()).hexdigest()[:16]
    kept = cache / f"{name}.pickle.gz" if cache else None
    if kept and kept.exists():
        return list(pickle.loads(gzip.decompress(kept.read_bytes())))
    shoot = _Shoot(script)
    reel = [list(shoot.sights(shot)) for shot in script.shots]
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        part = kept.with_suffix(".part")
        part.write_bytes(gzip.compress(pickle.dumps(reel), compresslevel=1))
        part.replace(kept)
    return reel
