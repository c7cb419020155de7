"""Limits how much one device or address may do in a given time."""

import time
from collections.abc import Callable

_MAX_KEYS = 5000


class RateLimit:
    """A token bucket for each key: it has `burst` to spend, and regains `rate` a second.

    A key may overspend, and then waits longer.
    """

    def __init__(
        self, burst: float, rate: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._burst, self._rate, self._clock = burst, rate, clock
        self._full_at: dict[str, float] = {}

    def has_left(self, key: str) -> bool:
        return self._owed(key) * self._rate < self._burst

    def spend(self, key: str, cost: float = 1) -> None:
        owed = self._owed(key) + cost / self._rate
        self._full_at.pop(key, None)
        self._full_at[key] = self._clock() + owed
        if len(self._full_at) > _MAX_KEYS:
            del self._full_at[next(iter(self._full_at))]

    def _owed(self, key: str) -> float:
        return max(0, self._full_at.get(key, 0) - self._clock())
