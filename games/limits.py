"""Rate limits, counted separately in each process."""

import threading
from collections.abc import Hashable

from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.refusals import TooMany
from games.runtime import timer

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


_by_browser = Throttle(burst=600, per_second=1 / 20)

# A new cookie costs nothing, so this is the real limit. A club of 128 on one network, each asking
# for a hand every three minutes, could play for 30 hours on it.
_by_ip = Throttle(burst=50_000, per_second=1 / 4)


def count_form(token: str, ip: str) -> None:
    """Raises TooMany. A browser that is past its own limit takes nothing from its neighbours'."""
    if not _by_browser.allows(token):
        raise TooMany(_("You have done too much too quickly. Wait a minute, and try again."))
    if not _by_ip.allows(ip):
        raise TooMany(_("Too much has come from your network. Wait a minute, and try again."))


# A guest costs nothing to make, so the limit on one guest's tables is not enough.
_openings = Throttle(burst=600, per_second=1)

# Codes are few, and each is held for days. Past this an IP address's tables get only a link.
_codes = Throttle(burst=600, per_second=1 / 600)


def count_opening(request: HttpRequest) -> None:
    if not _openings.allows(request.META.get("REMOTE_ADDR")):
        raise TooMany(_("Too many tables have been opened from your network. Wait a minute."))


def may_have_code(request: HttpRequest) -> bool:
    return _codes.allows(request.META.get("REMOTE_ADDR"))
