"""The one thread on which all of a process's sockets reach the database."""

import logging
import time
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async
from django.db import Error, OperationalError, connection

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_failed_at = 0.0


async def query(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a function on that thread.

    Finding that the database is away takes seconds. Whoever was queueing meanwhile fails at
    once, or the hundredth player would wait minutes to be told to try again.
    """
    asked_at = time.monotonic()

    def call() -> T:
        global _failed_at
        if asked_at < _failed_at:
            raise OperationalError("the database failed the query ahead of this one")
        try:
            return function(*args, **kwargs)
        except Error as fault:
            report(fault)
            if isinstance(fault, OperationalError):
                _failed_at = time.monotonic()
            raise

    return await database_sync_to_async(call)()


def report(fault: Error) -> None:
    logger.error("The database failed: %s", fault)
    # After a restart all of the pool's connections are dead, and it would find out one by one.
    if pool := getattr(connection, "pool", None):
        pool.check()
