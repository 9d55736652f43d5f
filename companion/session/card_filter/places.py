"""Where on the table each owner lays their cards. Distances are in card lengths."""

from collections.abc import Collection
from math import dist
from statistics import fmean

from companion.session.card_filter.thresholds import THRESHOLDS
from vision.sight import Place


class Places:
    def __init__(self) -> None:
        self._layings: dict[int, list[Place]] = {}

    def forget(self) -> None:
        self._layings = {}

    def _distance(self, owner: int, place: Place, length: float) -> float:
        xs, ys = zip(*self._layings[owner], strict=True)
        return dist(place, (fmean(xs), fmean(ys))) / length

    def knows(self, owners: Collection[int]) -> bool:
        return self._layings.keys() >= set(owners)

    def nearest(self, place: Place) -> int | None:
        return min(self._layings, key=lambda owner: self._distance(owner, place, 1), default=None)

    def whose(
        self,
        place: Place,
        length: float,
        owners: Collection[int],
        served: Collection[int] = (),
        filled: Collection[int | None] = (),
    ) -> int | None:
        """The one of `owners` at whose seat this plainly is, if any.

        Those `served` have been given their cards. Seats that are `filled` have cards lying nearest to them.
        """
        distances = {seat: self._distance(seat, place, length) for seat in self._layings.keys() - served}
        if not distances:
            return None
        owner = min(distances, key=distances.__getitem__)
        distance = distances.pop(owner)
        furthest = THRESHOLDS.at_seat if self.knows(owners) else THRESHOLDS.at_seat_among_strangers
        if owner not in owners or distance > furthest:
            return None
        for rival, further in distances.items():
            still_to_lay = rival in owners and rival not in filled
            if further < distance * (THRESHOLDS.clearer if still_to_lay else 1) + THRESHOLDS.slack:
                return None
        return owner

    def learn(self, owner: int, place: Place, length: float) -> None:
        """From the table's own word. Any place that contradicts it is forgotten."""
        for seat in list(self._layings):
            distance = self._distance(seat, place, length)
            has_moved_away = seat == owner and distance > THRESHOLDS.at_seat
            is_replaced = seat != owner and distance <= THRESHOLDS.at_seat_among_strangers
            if has_moved_away or is_replaced:
                del self._layings[seat]
        self._layings[owner] = [*self._layings.get(owner, ()), place][-THRESHOLDS.layings_kept :]
