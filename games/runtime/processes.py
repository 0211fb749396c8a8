"""Other processes: a helper for slow thinking, and making sure that none outlives the server."""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

import psutil

LOAD_SECONDS = 0.2


class Load:
    """How busy this process is."""

    def __init__(self) -> None:
        self._wall, self._cpu, self._share = time.monotonic(), time.process_time(), 0.0

    def share(self) -> float:
        """The share of one core that it has used, over the last LOAD_SECONDS or more."""
        wall, cpu = time.monotonic(), time.process_time()
        if wall - self._wall >= LOAD_SECONDS:
            self._share = (cpu - self._cpu) / (wall - self._wall)
            self._wall, self._cpu = wall, cpu
        return self._share

    async def wait_until_under(self, share: float, *, most_seconds: float) -> None:
        give_up = time.monotonic() + most_seconds
        while self.share() > share and time.monotonic() < give_up:
            await asyncio.sleep(LOAD_SECONDS / 4)


@contextmanager
def helper_process() -> Iterator[Executor]:
    """A process that gives way to every other."""
    helper = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _become_helper)
    try:
        yield helper
    finally:
        helper.shutdown(wait=False)


def _become_helper() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS if psutil.WINDOWS else 19)
    leave_with_parent()


def leave_with_parent() -> None:
    """End this process when the one that started it ends. A killed parent cannot tell it to."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
