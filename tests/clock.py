"""The one clock of the tests, and of the servers that they start. tests/settings.py installs it.

It has two hands. The date is what the site stores and compares with deadlines, and it moves only
when a test moves it. The timer paces the server's heartbeats and rounds, and it also moves while a
test waits for something. So however slow the machine is, no wait can run into a deadline.
"""

import asyncio
import mmap
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from django.contrib.humanize.templatetags import humanize
from django.utils import timezone

from games.runtime import timer

START = datetime(2027, 1, 15, 18, tzinfo=UTC)  # noon in Mexico City, where the day turns
DATE, TIMER = 0, 1


class Clock:
    def __init__(self):
        self.sleepers = {}  # the time on the timer at which each is due, by its future
        self.loop = None  # the server's
        self._seconds = [0.0, 0.0]  # the hands, which move nothing until `install`

    def install(self, file, *, is_a_server):
        """Keep the hands in a file, which every process of a test maps into its memory.

        Call this before the models are imported, since their defaults keep `timezone.now`.
        """
        with file.open("a+b") as opened:
            opened.truncate(16)
            self._seconds = memoryview(mmap.mmap(opened.fileno(), 16)).cast("d")
        self._is_a_server = is_a_server
        timezone.now, timer.monotonic, timer.sleep = self.now, self.monotonic, self.sleep
        humanize.datetime = self  # its "3 minutes ago" asks `datetime.now` directly

    def now(self, _zone=None):
        return START + timedelta(seconds=self._seconds[DATE])

    def monotonic(self):
        return self._seconds[TIMER]

    async def sleep(self, seconds):
        """A server's jobs wait for the timer. One that a test calls moves it, and goes on."""
        loop = asyncio.get_running_loop()
        if self._is_a_server and not self.loop:
            self.loop, self._waking = loop, loop.create_task(self.keep_waking())
        if loop is not self.loop:
            self.tick(max(seconds, 0))
        elif seconds > 0:
            self.sleepers[woken := loop.create_future()] = self.monotonic() + seconds
            woken.add_done_callback(self.sleepers.pop)
            await woken

    def wake(self):
        """End the sleeps that are over. Call this on the server's loop."""
        for sleeper, due in self.sleepers.items():
            if due <= self.monotonic() and not sleeper.done():
                sleeper.set_result(None)

    async def keep_waking(self):
        while True:
            self.wake()
            await asyncio.sleep(0.01)

    def reset(self):
        """The timer never goes back. It leaps far enough ahead for every rate limit to recover."""
        self._seconds[DATE], self._seconds[TIMER] = 0, round(self.monotonic()) + 2**17

    def move(self, **duration):
        """Time leaps ahead, as if nobody had been heard from for that long."""
        seconds = timedelta(**duration).total_seconds()
        self._seconds[DATE] += seconds
        self.tick(seconds)

    def set(self, moment):
        self._seconds[DATE] = (moment - START).total_seconds()

    def tick(self, seconds):
        """Move the timer alone."""
        with _ticking:
            self._seconds[TIMER] += seconds

    @contextmanager
    def running(self):
        """The timer keeps real time meanwhile. A browser needs that, since it expects beats."""
        stop = threading.Event()

        def run():
            while not stop.wait(1 / 32):
                self.tick(1 / 32)

        thread = threading.Thread(target=run)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()


_ticking = threading.Lock()
clock = Clock()
