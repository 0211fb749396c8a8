"""Work that a server process does on its event loop while nobody is waiting for it."""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context
from typing import Any

from asgiref.sync import async_to_sync

from . import timer

logger = logging.getLogger(__name__)

Job = Callable[[], Awaitable[object]]

_loop: asyncio.AbstractEventLoop | None = None
_tasks: set[asyncio.Task[None]] = set()  # the loop itself holds tasks only weakly


def start(*jobs: Job) -> None:
    """Repeat each job for ever. Only the first call in a process does anything.

    There is no pause between repeats, so each job must sleep by itself.
    """
    global _loop
    if _loop is None:
        _loop = asyncio.get_running_loop()
        for job in jobs:
            spawn(_forever(job))


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Run the coroutine as a task on the current loop, and keep a reference until it is done."""
    # Use an empty context, or the task would inherit some request's language and thread.
    task = asyncio.get_running_loop().create_task(work, context=Context())
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


def soon(job: Job) -> None:
    """Run the job on the server's loop, without waiting. Safe to call from any thread.

    Outside a server, the job gets a thread and a loop of its own.
    """
    if _loop is None:
        threading.Thread(target=async_to_sync(_run_and_log_failure), args=(job,)).start()
    else:
        _loop.call_soon_threadsafe(lambda: spawn(_run_and_log_failure(job)))


async def _forever(job: Job) -> None:
    while True:
        await _run_and_log_failure(job, pause_after_failure=1)


async def _run_and_log_failure(job: Job, pause_after_failure: float = 0) -> None:
    try:
        await job()
    except Exception:
        logger.exception("Background work failed")
        # So that a job that fails before it sleeps does not spin.
        await timer.sleep(pause_after_failure)
