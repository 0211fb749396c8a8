"""Every limit on what a visitor may do. A test holds the table in docs/hosting.md to these.

A rate is counted by each process, in its memory. A plain number is a maximum, which the code that
names it compares with what is stored or what was sent.
"""

import threading
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import timedelta
from typing import ClassVar

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.refusals import TooMany
from games.runtime import timer


@dataclass
class Rate:
    """A token bucket for each key: so many `at_once`, and then so many `per_second`."""

    at_once: int
    per_second: float
    refusal: Promise | str = ""

    MOST_KEYS: ClassVar[int] = 10_000

    def __post_init__(self) -> None:
        self._buckets: dict[Hashable, tuple[float, float]] = {}  # least recently used first
        self._lock = threading.Lock()

    def count(self, key: Hashable) -> None:
        """Count one more for this key. Past the rate, raises TooMany with the refusal."""
        if not self.allows(key):
            raise TooMany(str(self.refusal))

    def allows(self, key: Hashable, *, cost: int = 1) -> bool:
        """The same count, for a caller that does something other than refuse."""
        now = timer.monotonic()
        with self._lock:
            tokens, then = self._buckets.pop(key, (self.at_once, now))
            tokens = min(self.at_once, tokens + (now - then) * self.per_second)
            self._buckets[key] = (tokens - cost if tokens >= cost else tokens, now)
            if len(self._buckets) > self.MOST_KEYS:
                del self._buckets[next(iter(self._buckets))]
        return tokens >= cost


_too_fast = _("That is too fast. Wait a moment.")

# Forms

LARGEST_BODY = 64 * 1024  # bytes
FORMS_A_BROWSER = Rate(
    600, 1 / 20, _("You have done too much too quickly. Wait a minute, and try again.")
)
# A new cookie costs nothing, so this is the real limit. A club of 128 on one network, each asking
# for a hand every three minutes, could play for 30 hours on it.
FORMS_AN_IP = Rate(
    50_000, 1 / 4, _("Too much has come from your network. Wait a minute, and try again.")
)

# Sockets

SOCKETS_AN_IP = 600  # a club is all on one network
SOCKETS_A_PROCESS = 10_000
LONGEST_MESSAGE = 2048  # characters
MESSAGES_A_SOCKET = Rate(60, 30, _too_fast)
MESSAGES_AN_IP = Rate(1000, 200, _too_fast)
# Past these three the server drops the socket, so they are well above those that only refuse.
LARGEST_FRAME = 128 * 1024  # bytes; daphne holds our own messages to this too
FRAMES_A_SOCKET = Rate(300, 100)  # each kilobyte counts as one more frame
UNREAD_MESSAGES = 50  # beyond what the buffers hold

# Tables

UNFINISHED_TABLES = 30  # for one guest
# A guest costs nothing to make, so the limit on one guest's tables is not enough.
TABLES_AN_IP = Rate(600, 1, _("Too many tables have been opened from your network. Wait a minute."))
MOST_WATCHERS = 30  # at one table
HINTS_A_GUEST = Rate(10, 1, _("That is a lot of hints. Wait a moment."))

# Tournaments

UNFINISHED_TOURNAMENTS = 5  # for one guest
TOURNAMENTS_AN_IP = 60  # in a day
MOST_ENTRANTS = 128

# What people say and type. A length is in letters, whatever marks they carry.

TALK_IN_A_ROOM = Rate(12, 1 / 2, _("Wait a few seconds before you say something else."))
TALK_AMONG_STRANGERS = Rate(3, 1 / 8, TALK_IN_A_ROOM.refusal)
LONGEST_LINE = 120
LONGEST_NAME = 20
LONGEST_TITLE = 50  # of a tournament
LONGEST_NOTICE = 140  # from whoever runs the site

# Reports of a script's error

LARGEST_REPORT = 4096  # bytes
REPORTS_AN_IP = Rate(5, 1 / 60)

# Links and codes

LINKS_A_MATCH = 5  # its first, and one for each change of name
# Only those that have to be drawn are counted. Each takes as long as several pages.
PICTURES_AN_IP = Rate(30, 1 / 5, _too_fast)
# Codes are few, and each is held for days. Past this an IP address's tables get only a link.
CODES_AN_IP = Rate(600, 1 / 600)
WRONG_CODES_COUNT_FOR = timedelta(minutes=10)
WRONG_CODES_A_GUEST = 10
WRONG_CODES_AN_IP = 40
WRONG_CODES_A_SITE = 200  # this one holds even if a client can choose its IP
WRONG_CODES_A_CLUB = 300  # from one IP, at the codes of its own tournaments


def count_form(token: str, ip: str) -> None:
    """Raises TooMany. A browser that is past its own limit takes nothing from its neighbours'."""
    FORMS_A_BROWSER.count(token)
    FORMS_AN_IP.count(ip)
