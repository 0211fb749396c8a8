"""What a server spends, taken from the operating system."""

import time
from contextlib import contextmanager

import psutil


def cpu_seconds(server):
    return sum(sum(process.cpu_times()[:2]) for process in _processes(server))


def rss(server):
    return sum(process.memory_info().rss for process in _processes(server))


def _processes(server):
    parent = psutil.Process(server.process.pid)
    return [parent, *parent.children(recursive=True)]


class Meter:
    """The latencies of some work, and the wall and CPU seconds that went by while it was done."""

    def __init__(self, server):
        self.server = server
        self.latencies = []
        self.wall = self.server_cpu = self.client_cpu = 0.0

    @contextmanager
    def running(self):
        server, client, wall = cpu_seconds(self.server), time.process_time(), time.perf_counter()
        yield self
        self.wall += time.perf_counter() - wall
        self.client_cpu += time.process_time() - client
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


def percentile(values, percent):
    """The percentile by nearest rank, so that it is always a value that was measured."""
    return sorted(values)[-(-len(values) * percent // 100) - 1]
