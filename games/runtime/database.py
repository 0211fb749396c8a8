"""The one thread on which all of a process's sockets reach the database."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import Any, NamedTuple, ParamSpec, TypeVar

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import DataError, Error, OperationalError, connection, transaction
from django.utils import translation

from games.refusals import LostRace, Malformed, Refusal, TryAgain
from games.runtime import background, timer

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

WRITES_A_COMMIT = 32
# A row that another writer made first, a row that another deleted first, and a deadlock.
RACES = {
    *("23505", "23503", "40P01"),  # PostgreSQL's codes
    *("SQLITE_CONSTRAINT_UNIQUE", "SQLITE_CONSTRAINT_PRIMARYKEY", "SQLITE_CONSTRAINT_FOREIGNKEY"),
}


class Write(NamedTuple):
    table_id: int
    call: Callable[[], Any]
    outcome: asyncio.Future[Any]


reported_at = float("-inf")  # when the database last failed anyone, for the health check
was_away = False  # set by an outage, and cleared once the time that it took has been given back
_failed_at = 0.0
_open_batch: list[Write] = []  # the one that new writes join, until its commit begins
_joining = threading.Lock()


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
            if is_outage(fault):
                _failed_at = time.monotonic()
            raise

    return await database_sync_to_async(call)()


async def query_on(thread: ThreadPoolExecutor, function: Callable[..., T], *args: Any) -> T:
    """Like `query`, for slow work that has a thread of its own, and so a connection of its own."""

    def call() -> T:
        try:
            return function(*args)
        except Error as fault:
            report(fault)
            raise

    return await database_sync_to_async(call, thread_sensitive=False, executor=thread)()


async def write(table_id: int, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Like `query`, for a service that writes one table. It returns once that is on the disk.

    The disk takes longer than all the rest of a move, so the writes that arrive while it is busy
    share the next commit. A service's own transaction becomes a savepoint, so a refusal undoes
    only its own write. If the database refuses one, the others are made again without it.
    """
    global _open_batch
    language = translation.get_language() or settings.LANGUAGE_CODE

    def call() -> T:
        translation.activate(language)  # in a copy of the context, so there is nothing to undo
        return function(*args, **kwargs)

    outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    with _joining:
        if len(_open_batch) == WRITES_A_COMMIT:
            _open_batch = []
        if not _open_batch:
            # It queues now, so that the thread can go on to it without waiting for the loop.
            background.spawn(_commit_in_turn(_open_batch))
        _open_batch.append(Write(table_id, partial(copy_context().run, call), outcome))
    return await outcome


async def _commit_in_turn(batch: list[Write]) -> None:
    try:
        results = await query(lambda: _commit(_closed(batch)))
    except Exception as fault:
        results = [fault] * len(_closed(batch))
    for (_table, _call, outcome), result in zip(batch, results, strict=True):
        if outcome.cancelled():
            continue
        if isinstance(result, Exception):
            outcome.set_exception(result)
        else:
            outcome.set_result(result)


def _closed(batch: list[Write]) -> list[Write]:
    """Let no more writes join, and put these in the order of their locks: see tables/service.py."""
    global _open_batch
    with _joining:
        if batch is _open_batch:
            _open_batch = []
    batch.sort(key=lambda write: write.table_id)
    return batch


def _commit(batch: list[Write]) -> list[Any]:
    """Each write's result or exception."""
    try:
        return _commit_together(batch)
    except Error as fault:
        if is_outage(fault):
            raise
    # Some constraints are checked only at the commit, so we cannot tell whose write it was.
    return list(map(_commit_alone, batch))


def _commit_alone(write: Write) -> Any:
    try:
        return _commit_together([write])[0]
    except Error as fault:
        report(fault)
        return fault


@transaction.atomic
def _commit_together(batch: list[Write]) -> list[Any]:
    results = []
    for write in batch:
        try:
            results.append(write.call())
        except Error:
            raise
        except Exception as exception:
            results.append(exception)
    return results


def is_outage(fault: Error) -> bool:
    """Whether the database is away or stuck, and has not merely refused one query."""
    return isinstance(fault, OperationalError) and not is_lost_race(fault)


def is_lost_race(fault: Exception) -> bool:
    """Whether a working database refused a write because another one got there first."""
    return any(
        getattr(fault.__cause__, code, "") in RACES for code in ("sqlstate", "sqlite_errorname")
    )


def refusal_for(fault: Error) -> Refusal:
    if is_lost_race(fault):
        return LostRace()
    return Malformed() if isinstance(fault, DataError) else TryAgain()


def report(fault: Error) -> None:
    """Log a fault. Unless a visitor could have caused it, the health check fails for a while."""
    global reported_at, was_away
    if is_lost_race(fault) or isinstance(fault, DataError):
        what = "A write lost a race" if is_lost_race(fault) else "The database refused a value"
        logger.warning("%s: %s", what, fault)
        return
    reported_at, was_away = timer.monotonic(), was_away or is_outage(fault)
    logger.error("The database failed: %s", fault)
    # After a restart all of the pool's connections are dead, and it would find out one by one.
    if pool := getattr(connection, "pool", None):
        pool.check()
