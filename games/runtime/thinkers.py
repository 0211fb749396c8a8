"""Processes for the computer to think in. In a thread it would hold up every table's pushes."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

T = TypeVar("T")


class Thinkers:
    """A pool that starts on first use, and again if one of its processes dies."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._pool: ProcessPoolExecutor | None = None

    async def think(self, function: Callable[..., T], *args: Any, seconds: float) -> T:
        if self._pool is None:
            spawn = multiprocessing.get_context("spawn")  # forking a threaded server is unsafe
            self._pool = ProcessPoolExecutor(self.count, spawn, initializer=_settle_in)
        try:
            thought = asyncio.wrap_future(self._pool.submit(function, *args))
            return await asyncio.wait_for(thought, seconds)
        except BrokenProcessPool:
            self._pool = None
            raise

    async def think_each(
        self, function: Callable[..., T], *columns: Sequence[Any], seconds: float
    ) -> list[T]:
        """Like `map`, as one job."""
        return await self.think(_each, function, columns, seconds=seconds)


def _each(function: Callable[..., T], columns: Sequence[Sequence[Any]]) -> list[T]:
    return list(map(function, *columns))


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    leave_with_parent()


def leave_with_parent() -> None:
    """End this process when the one that started it ends. A killed parent cannot tell it to."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
