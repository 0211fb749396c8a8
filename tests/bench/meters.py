"""What a server spends, taken from the operating system."""

import signal
import time
from contextlib import contextmanager, suppress

import psutil


def cpu_seconds(server):
    return sum(sum(process.cpu_times()[:2]) for process in _serving(server))


def rss(server):
    return sum(process.memory_info().rss for process in _serving(server))


def _serving(server):
    """Its processes, less the one that reviews hands and the one that tidies up after that."""
    own = psutil.Process().nice()
    return [
        process
        for process in _processes(server)
        if process.nice() == own and "resource_tracker" not in " ".join(process.cmdline())
    ]


def _processes(server):
    parent = psutil.Process(server.process.pid)
    return [parent, *parent.children(recursive=True)]


@contextmanager
def frozen(servers):
    """Stop these servers and their helpers, so that their background work slows no other."""
    processes = [process for server in servers for process in _processes(server)]
    _signal(processes, signal.SIGSTOP)
    try:
        yield
    finally:
        _signal(processes, signal.SIGCONT)


def _signal(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


class Meter:
    """The latencies of some work, and the wall and CPU seconds that went by while it was done."""

    def __init__(self, server):
        self.server = server
        self.latencies = []
        self.wall = self.server_cpu = 0.0

    @contextmanager
    def running(self):
        server, wall = cpu_seconds(self.server), time.perf_counter()
        yield self
        self.wall += time.perf_counter() - wall
        self.server_cpu += cpu_seconds(self.server) - server

    @property
    def count(self):
        return len(self.latencies)

    @property
    def rate(self):
        return self.count / self.wall

    @property
    def cost(self):
        """The server's CPU seconds for each move or request that was timed."""
        return self.server_cpu / self.count


async def timed(work):
    """The seconds that it takes."""
    start = time.perf_counter()
    await work
    return time.perf_counter() - start


def percentile(values, percent):
    """The percentile by nearest rank, so that it is always a value that was measured."""
    return sorted(values)[-(-len(values) * percent // 100) - 1]
