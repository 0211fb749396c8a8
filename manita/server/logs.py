"""Log formatting that says where a fault happened, and never reveals anyone's cards or keys."""

import logging
import re
import sqlite3
import traceback

import redis
from django.core.exceptions import SuspiciousOperation
from django.db import OperationalError

from games import links
from games.limits import Rate

AFTER_A_SECTION = "|".join(f"(?<=/{kind.section}/)" for kind in links.KINDS)
SECRETS = re.compile(
    rf"(?<=/{links.MATCH.section}/)\S+"  # a match's link, and its hands
    rf"|(?:{AFTER_A_SECTION})[^/\s]+"  # the secret of any other link
    r"|(?<=\?)\S+"  # a query string
    r"|(?<![\w-])(?:[\w-]{43}|(?:[1-7]|1[0-2])[oceb](?:-\w+)*)(?![\w-])"  # a guest's token, cards
)
OUTAGES = (OSError, OperationalError, sqlite3.OperationalError, redis.RedisError)


class RedactingFormatter(logging.Formatter):
    """Masks secrets, and writes only an exception's type and frames unless it is an outage.

    An exception's text can quote a database row or a hand.
    """

    def format(self, record: logging.LogRecord) -> str:
        args = record.args
        if isinstance(args, tuple):
            args = tuple(_describe(arg) if isinstance(arg, BaseException) else arg for arg in args)
        message = str(record.msg) % args if args else str(record.msg)
        # Libraries put the values that they were working on in the lines after the first.
        message = SECRETS.sub("*", message.partition("\n")[0])
        fault = record.exc_info[1] if record.exc_info else None
        if fault and not isinstance(fault, SuspiciousOperation):  # a bad request is not our bug
            message += f": {_describe(fault)}" if _is_outage(fault) else f"\n{_trace(fault)}"
        head = f"{self.formatTime(record)} {record.levelname} [{record.process}] {record.name}"
        return f"{head}: {message}"


class RepeatFilter(logging.Filter):
    """Limits how often one line is logged. An outage or a flood repeats it thousands of times."""

    def __init__(self) -> None:
        super().__init__()
        self.rate = Rate(at_once=10, per_second=0.1)

    def filter(self, record: logging.LogRecord) -> bool:
        fault = type(record.exc_info[1]).__name__ if record.exc_info else None
        return self.rate.allows((record.pathname, record.lineno, fault))


def _is_outage(fault: BaseException) -> bool:
    """Whether the exception is about a connection, a lock or a disk, and so quotes no data."""
    from_psycopg = type(fault).__module__.startswith("psycopg")
    return isinstance(fault, OUTAGES) or (from_psycopg and not getattr(fault, "sqlstate", None))


def _describe(fault: BaseException) -> str:
    said = SECRETS.sub("*", str(fault).partition("\n")[0]) if _is_outage(fault) else ""
    return f"{type(fault).__name__} ({said})" if said else type(fault).__name__


def _trace(fault: BaseException) -> str:
    frames = "".join(traceback.format_tb(fault.__traceback__))
    cause = f"{_trace(fault.__cause__)}\nwhich caused:\n" if fault.__cause__ else ""
    return f"{cause}Traceback (most recent call last):\n{frames}{_describe(fault)}"
