"""Work that a server process does on its event loop while nobody is waiting for it."""

import asyncio
import logging
import threading
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context
from typing import Any

from asgiref.sync import async_to_sync

logger = logging.getLogger(__name__)

BUSY = 0.25  # of a core

Job = Callable[[], Awaitable[object]]

_loop: asyncio.AbstractEventLoop | None = None
_tasks: set[asyncio.Task[None]] = set()  # the loop itself holds tasks only weakly


def start(*rounds: Job) -> None:
    """Once a process: repeat each round for ever. A round does its own sleeping."""
    global _loop
    if _loop is None:
        _loop = asyncio.get_running_loop()
        for job in rounds:
            spawn(_forever(job))


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    # A clean context, or the task would inherit some request's language and thread.
    task = asyncio.get_running_loop().create_task(work, context=Context())
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


def soon(job: Job) -> None:
    """From any thread: run the job on the server's loop. Outside a server, on one of its own."""
    if _loop is None:
        threading.Thread(target=async_to_sync(_safely), args=(job,)).start()
    else:
        _loop.call_soon_threadsafe(lambda: spawn(_safely(job)))


async def lull() -> None:
    """Wait until a second goes by in which this process has had little to do."""
    while True:
        before = time.process_time()
        await asyncio.sleep(1)
        if time.process_time() - before < BUSY:
            return


async def _forever(job: Job) -> None:
    while True:
        await _safely(job, rest=1)


async def _safely(job: Job, rest: float = 0) -> None:
    try:
        await job()
    except Exception:
        logger.exception("Background work failed")
        await asyncio.sleep(rest)  # a round that fails before it sleeps must not spin
