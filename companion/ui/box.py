"""Rectangles in layout units, from the top left. Any window is at least 800 by 480 of them."""

from collections.abc import Sequence
from typing import NamedTuple

GAP = 6
TOUCH = 48  # the smallest thing a finger has to hit


def _cuts(start: float, length: float, shares: int | Sequence[float]) -> list[tuple[float, float]]:
    shares = [1] * shares if isinstance(shares, int) else shares
    each, cuts = (length - GAP * (len(shares) - 1)) / (sum(shares) or 1), []
    for share in shares:
        cuts.append((start, share * each))
        start += share * each + GAP
    return cuts


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def centred(self, w: float, h: float) -> "Box":
        return self.inset(max(self.w - w, 0) / 2, max(self.h - h, 0) / 2)

    def top(self, h: float = TOUCH, gap: float = GAP) -> tuple["Box", "Box"]:
        """A strip off this side, and the rest. The other three are alike."""
        return self._replace(h=h), self._replace(y=self.y + h + gap, h=self.h - h - gap)

    def bottom(self, h: float = TOUCH, gap: float = GAP) -> tuple["Box", "Box"]:
        return self.top(self.h - h - gap, gap)[::-1]

    def left(self, w: float = TOUCH, gap: float = GAP) -> tuple["Box", "Box"]:
        return self._replace(w=w), self._replace(x=self.x + w + gap, w=self.w - w - gap)

    def right(self, w: float = TOUCH, gap: float = GAP) -> tuple["Box", "Box"]:
        return self.left(self.w - w - gap, gap)[::-1]

    def columns(self, shares: int | Sequence[float]) -> list["Box"]:
        return [self._replace(x=x, w=w) for x, w in _cuts(self.x, self.w, shares)]

    def rows(self, shares: int | Sequence[float]) -> list["Box"]:
        return [self._replace(y=y, h=h) for y, h in _cuts(self.y, self.h, shares)]

    def grid(self, across: int, down: int) -> list["Box"]:
        return [cell for row in self.rows(down) for cell in row.columns(across)]

    def fits(self, h: float) -> int:
        """How many rows of this height there is room for."""
        return max(int((self.h + GAP + 0.01) // (h + GAP)), 1)

    def card(self) -> "Box":
        """The largest card-shaped box in the middle of this one."""
        h = min(self.h, self.w / 0.7)
        return self.centred(h * 0.7, h)
