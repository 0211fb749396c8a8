"""Work that a server process does on its event loop while nobody is waiting for it."""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextvars import Context
from typing import Any

from asgiref.sync import async_to_sync
from django.db import Error as DatabaseFault

from . import timer

logger = logging.getLogger(__name__)

Job = Callable[[], Awaitable[object]]

_loop: asyncio.AbstractEventLoop | None = None
_tasks: set[asyncio.Task[None]] = set()  # the loop itself holds tasks only weakly


def start(jobs: Mapping[Job, float]) -> None:
    """Repeat each job for ever, after a pause of that many seconds. Only the first call acts."""
    global _loop
    if _loop is None:
        _loop = asyncio.get_running_loop()
        for job, pause in jobs.items():
            spawn(_repeat(job, pause))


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


async def _repeat(job: Job, pause: float) -> None:
    while True:
        await timer.sleep(pause)
        await _run_and_log_failure(job)


async def _run_and_log_failure(job: Job) -> None:
    try:
        await job()
    except DatabaseFault:
        pass  # database.py has logged it, and the next round tries again
    except Exception:
        logger.exception("Background work failed")
