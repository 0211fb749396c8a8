"""The whole site inside the tests' process: its sockets, its background jobs and daphne.

It runs on a thread of its own, and on the tests' clock. The `site` fixture steps it, so that it
does the same thing on every run. The `server` fixture lets it run freely, for a browser.
"""

import asyncio
import json
import socket
import threading
from collections import deque
from contextlib import contextmanager

from channels.testing import WebsocketCommunicator
from daphne.server import twisted_loop as loop
from websockets.exceptions import ConnectionClosed
from websockets.frames import Close

from games.live import socket as page_socket
from manita import asgi
from manita.server.launcher import Daphne

from .clock import clock
from .servers import eventually
from .sockets import Page

LONGEST_WAIT = 30  # on the timer, which is several rounds of every job that a page depends on


class Site:
    def __init__(self):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.listener.setblocking(False)
        self.port = self.listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.pages, clock.loop = [], loop
        self._on_threads = set()
        self._note_work_on_threads()
        daphne = Daphne(self.listener)
        daphne.signal_handlers = False
        threading.Thread(target=daphne.run, daemon=True).start()
        loop.call_soon_threadsafe(asgi.start_background_work)

    def connect(self, path, guest=None, language="en", query="", **options):
        """A page's socket, by way of Channels' communicator and with no network."""
        return Communicator(self, f"/ws{path}?lang={language}{query}", guest, **options)

    def send_at_once(self, messages):
        """Each is a page and what it sends. They all arrive before the site has read any."""

        async def send():
            for page, message in messages:
                await page.put(message)

        self.run(send())

    def run(self, work):
        """Await it on the site's loop, and let the site do all that follows."""
        result = asyncio.run_coroutine_threadsafe(work, loop).result(60)
        self.settle()
        return result

    def settle(self):
        """Return once the site has nothing to do until the clock moves."""
        asyncio.run_coroutine_threadsafe(self._settle(), loop).result(60)

    def wait(self, seconds):
        """Time passes with the site at work. Its rounds come, and open pages answer their beats."""
        end = clock.monotonic() + seconds
        self.settle()
        while (left := end - clock.monotonic()) > 0:
            clock.move(seconds=min(left + 1e-6, self._until_a_job_is_due()))
            self.settle()

    def until(self, condition):
        """The first true value of `condition()`, as the site's rounds come. The date stays."""
        give_up = clock.monotonic() + LONGEST_WAIT
        self.settle()
        while not (value := condition()):
            assert clock.monotonic() < give_up, "it never happened"
            clock.tick(self._until_a_job_is_due())
            self.settle()
        return value

    @contextmanager
    def running(self):
        """Meanwhile the timer keeps real time, and the jobs wake by themselves."""
        waking = asyncio.run_coroutine_threadsafe(clock.keep_waking(), loop)
        try:
            with clock.running():
                yield
        finally:
            waking.cancel()

    def finish(self):
        """Leave nothing open or at work, so that the database can be emptied."""
        for page in list(self.pages):
            page.close()
        eventually(lambda: not page_socket.count())
        self.settle()

    def _until_a_job_is_due(self):
        return max(min(list(clock.sleepers.values())) - clock.monotonic(), 0) + 1e-6

    def _note_work_on_threads(self):
        run_in_executor = loop.run_in_executor

        def run_and_note(*arguments):
            self._on_threads.add(work := run_in_executor(*arguments))
            work.add_done_callback(self._on_threads.discard)
            return work

        loop.run_in_executor = run_and_note

    async def _settle(self):
        while True:
            clock.wake()
            await asyncio.sleep(0)
            for page in list(self.pages):
                await page.take_messages()
            if self._on_threads:
                await asyncio.wait(self._on_threads)
            elif not loop._ready:  # asyncio has no public way to ask whether a loop is idle
                return


class Communicator(Page):
    """Set `answers` to False for a page that has frozen, as on a phone that sleeps."""

    answers = True

    def __init__(self, site, address, guest, origin="http://testserver", ip="127.0.0.1"):
        super().__init__()
        self.site, self.unread, self.beats, self.closed_with = site, deque(), 0, None
        cookie = guest and f"guest={guest.token}"
        headers = {"host": "testserver", "origin": origin, "cookie": cookie}
        headers = [(name.encode(), value.encode()) for name, value in headers.items() if value]
        self.line = WebsocketCommunicator(asgi.application, address, headers)
        self.line.scope["client"] = (ip, 0)
        site.run(self._open())

    def send(self, fields):
        """Returns once the site has acted on it. It takes a moment, as the rate limit expects."""
        clock.tick(1 / 16)
        self.site.send_at_once([(self, fields)])

    def shown(self):
        """The board as it now stands, with every message that has come read."""
        self.site.settle()
        while self.unread:
            self.read()
        return self.html

    def until_closed(self):
        """All that the site sends before it closes the socket."""
        self.site.until(lambda: self.closed_with)
        return list(self.unread)

    def close(self):
        self.site.run(self._close(1000))

    def _read(self):
        self.site.until(lambda: self.unread or self.closed_with)
        if not self.unread:
            raise ConnectionClosed(Close(self.closed_with, ""), None)
        return self.unread.popleft()

    async def take_messages(self):
        while not self.line.output_queue.empty():
            match self.line.output_queue.get_nowait():
                case {"text": page_socket.BEAT}:
                    self.beats += 1
                    if self.answers:
                        await self.put(page_socket.BEAT)
                case {"text": text}:
                    self.unread.append(json.loads(text))
                case {"type": "websocket.close"} as message:
                    await self._close(message.get("code", 1000))
        if self.line.future.done():
            self.site.pages.remove(self)
            self.line.future.result()  # so that a consumer that crashes fails the test

    async def _open(self):
        self.site.pages.append(self)
        await self.line.send_input({"type": "websocket.connect"})

    async def put(self, message):
        data = json.dumps(message) if isinstance(message, dict) else message
        key = "text" if isinstance(data, str) else "bytes"
        if not self.closed_with:
            await self.line.send_input({"type": "websocket.receive", key: data})

    async def _close(self, code):
        if not self.closed_with:
            self.closed_with = code
            await self.line.send_input({"type": "websocket.disconnect", "code": code})
