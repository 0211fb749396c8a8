"""One server process, or several on one listening socket. A worker that dies is replaced."""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from games.runtime.processes import leave_with_parent

from . import loop

logger = logging.getLogger(__name__)

STOP_SECONDS = 8  # Docker kills a container ten seconds after asking it to stop


def stop_with_the_terminal() -> None:
    """Answer SIGHUP with SIGTERM, unless nohup has said to ignore it. Call this before any thread.

    A terminal hangs up on the workers and the helpers too. They inherit the blocking of the signal,
    and so live until this process stops them in its usual order.
    """
    if sys.platform == "win32" or signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        return

    def wait() -> None:
        signal.sigwait({signal.SIGHUP})
        os.kill(os.getpid(), signal.SIGTERM)

    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP})
    threading.Thread(target=wait, daemon=True).start()


def work(listener: socket.socket, on_ready: Callable[[], object]) -> None:
    """Serve in this process."""
    # Imported late: it loads the site, which a supervisor does not need.
    from .launcher import serve

    serve(listener, on_ready)


def supervise(listener: socket.socket, count: int, on_ready: Callable[[], object]) -> None:
    spawn = multiprocessing.get_context("spawn")
    reports, report = spawn.Pipe(duplex=False)
    workers: list[BaseProcess] = []

    def start() -> BaseProcess:
        worker = spawn.Process(target=_worker, args=(listener, report))
        worker.start()
        return worker

    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        workers.extend(start() for _ in range(count))
        for _ in workers:
            if wait([reports, *(worker.sentinel for worker in workers)]) != [reports]:
                sys.exit("A worker could not start. Its reason is above.")
            reports.recv()
        on_ready()
        while True:
            if reports in wait([reports, *(worker.sentinel for worker in workers)]):
                logger.info("Worker %s is ready", reports.recv())
            for index, worker in enumerate(workers):
                if not worker.is_alive():
                    logger.error("Worker %s ended (%s): replacing it", worker.pid, worker.exitcode)
                    time.sleep(0.5)  # so that a worker that cannot start does not spin
                    workers[index] = start()
    finally:
        _stop(workers)


def _worker(listener: socket.socket, report: Connection) -> None:
    leave_with_parent()
    loop.install()
    listener.setblocking(False)  # another worker may accept a connection first
    work(listener, lambda: report.send(multiprocessing.current_process().pid))


def _stop(workers: list[BaseProcess]) -> None:
    for worker in workers:
        worker.terminate()
    give_up = time.monotonic() + STOP_SECONDS
    for worker in workers:
        worker.join(max(0, give_up - time.monotonic()))
        worker.kill()
