"""Rate limits, counted separately in each process."""

import threading
from collections.abc import Hashable

from . import timer

MOST_KEYS = 10_000


class Throttle:
    """A token bucket for each key: `burst` at once, then `per_second`."""

    def __init__(self, *, burst: int, per_second: float) -> None:
        self.burst = burst
        self.per_second = per_second
        self._buckets: dict[Hashable, tuple[float, float]] = {}  # least recently used first
        self._lock = threading.Lock()

    def allows(self, key: Hashable = None, *, cost: int = 1) -> bool:
        now = timer.monotonic()
        with self._lock:
            tokens, then = self._buckets.pop(key, (self.burst, now))
            tokens = min(self.burst, tokens + (now - then) * self.per_second)
            self._buckets[key] = (tokens - cost if tokens >= cost else tokens, now)
            if len(self._buckets) > MOST_KEYS:
                del self._buckets[next(iter(self._buckets))]
        return tokens >= cost
