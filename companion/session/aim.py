"""Where a camera sees cards, for those who hold them up. It is made of places alone, so it tells no secret.

It is coarse, so that two cards at one place look the same. It is steady, so that a trembling hand does not
have the screen drawn again at every frame.
"""

from dataclasses import dataclass
from math import inf, log

from vision.sight import Advice, CardSpot, Mode, Sight

_STEPS = 6  # of place, across the frame and down it
_SIZE_STEP = 1.5  # the ratio between one outline's size and the next
_USUAL_LENGTH = 0.45  # of a card that is a forearm away, as a share of the frame's height
_SLACK = 0.15  # of a step. A card must stray this far into the next before its outline follows
_STEADY = 0.2  # seconds for which the aim must be wrong before it changes
_LINGERS = 0.5  # the same, before the last outline goes. A card that moves is a blur, and is lost for a time
_BEHIND = 2  # a card this many times smaller than the nearest is only in the background


@dataclass(frozen=True)
class Aim:
    outlines: tuple[CardSpot, ...] = ()  # as the camera sees them, so not mirrored
    too_near: bool = False
    too_far: bool = False
    aspect: float = 16 / 9  # the frame's width over its height
    looks_down: bool = False


def _in_steps(spot: CardSpot) -> tuple[float, float, float]:
    return spot.x * _STEPS, spot.y * _STEPS, log(spot.length / _USUAL_LENGTH, _SIZE_STEP)


def _coarse(spot: CardSpot, drawn: tuple[CardSpot, ...]) -> CardSpot:
    """The outline that is drawn already, if one still fits, and otherwise the nearest whole step."""
    steps = _in_steps(spot)
    for outline in drawn:
        if all(abs(now - then) <= 0.5 + _SLACK for now, then in zip(steps, _in_steps(outline), strict=True)):
            return outline
    x, y, size = map(round, steps)
    return CardSpot(x / _STEPS, y / _STEPS, _USUAL_LENGTH * _SIZE_STEP**size)


def _in_front(spots: tuple[CardSpot, ...]) -> list[CardSpot]:
    nearest = sorted(spots, key=lambda spot: -spot.length)
    return [spot for spot in nearest if spot.length * _BEHIND > nearest[0].length]


class Aiming:
    """Follows one camera's sights. `aim` is what a screen may show of them."""

    def __init__(self) -> None:
        self.aim = Aim()
        self._wrong_since = inf

    def see(self, sight: Sight) -> None:
        outlines = {_coarse(spot, self.aim.outlines) for spot in _in_front(sight.spots)}
        aim = Aim(
            outlines=tuple(sorted(outlines)),
            too_near=sight.advice is Advice.FURTHER,
            too_far=sight.advice is Advice.CLOSER,
            aspect=sight.aspect,
            looks_down=sight.mode is Mode.TABLE,
        )
        self._wrong_since = inf if aim == self.aim else min(self._wrong_since, sight.t)
        wait = _LINGERS if self.aim.outlines and not outlines else _STEADY
        if sight.t - self._wrong_since >= wait:
            self.aim, self._wrong_since = aim, inf
