"""How often a sender may be heard."""

from collections.abc import Callable
from http import HTTPStatus

from companion.web.protocol.rejected import Rejected

_MOST_BUCKETS = 1000


class Rates:
    """A bucket of messages for each sender, which refills steadily."""

    def __init__(self, rate: float, burst: float, clock: Callable[[], float]) -> None:
        self._rate, self._burst, self._clock = rate, burst, clock
        self._buckets: dict[str, tuple[float, float]] = {}  # what was left, and when

    def spend(self, sender: str) -> None:
        """Count one message. Raises `Rejected` if the sender's bucket is empty."""
        now = self._clock()
        left, then = self._buckets.pop(sender, (self._burst, now))
        left = min(left + (now - then) * self._rate, self._burst)
        if len(self._buckets) >= _MOST_BUCKETS:
            del self._buckets[next(iter(self._buckets))]
        self._buckets[sender] = (left - 1 if left >= 1 else left, now)
        if left < 1:
            raise Rejected(HTTPStatus.TOO_MANY_REQUESTS, "Too many requests")
