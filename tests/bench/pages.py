"""A page's socket, kept open as static/js/live.js keeps it, with none of the drawing."""

import asyncio
import itertools
import json
import random
import socket
import time
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

# As in live.js.
BEAT = "{}"
SILENCE = 5.5
PATIENCE = 1.5
KNOCK = 0.7
HANDSHAKE = (2.5, 2.5, 2.5, 8)

# The site limits the sockets of one address, so each page has its own. All of 127/8 is loopback.
_sources = (
    f"127.0.{x}.{y}" for x, y in itertools.cycle(itertools.product(range(1, 255), repeat=2))
)


class Refused(Exception):
    pass


class Page:
    def __init__(self, server, address, token, *, path=None, source=None):
        """A table's socket, or the one at `path`, which ends with ? or &."""
        language = random.choice(["es", "en"])
        path = path or f"/ws/t/{address}/?"
        # Version 1.2 pushes whole boards unless it is asked for regions.
        self.url = f"ws://127.0.0.1:{server.port}{path}lang={language}&regions&handover"
        self.source, self.target = (source or next(_sources), 0), ("127.0.0.1", server.port)
        self.options = {
            "origin": server.url,
            "additional_headers": {"Cookie": f"guest={token}"},
            "proxy": None,
            "open_timeout": None,
            "compression": None,
            "ping_interval": None,
        }
        self.socket = None
        self.version = -1  # of the table shown, if this connection has brought one
        self.updated_at = 0.0  # when that version first arrived
        self.sizes = {}  # in bytes, of the push that brought each version
        self.refusal = None
        self.attempts = 0  # since the server was last heard
        self.losses = 0
        self.news = asyncio.Event()

    async def keep_open(self):
        # Check on each loop, because a cancellation can be lost if the connection fails at the same
        # moment.
        while not asyncio.current_task().cancelling():
            handshake = HANDSHAKE[self.attempts % len(HANDSHAKE)]
            self.attempts += 1
            try:
                async with asyncio.timeout(handshake):
                    self.socket = await connect(self.url, sock=await self._dial(), **self.options)
                await self._listen()
            except (OSError, WebSocketException):  # a TimeoutError is one of these
                pass
            finally:
                if self.socket:
                    self.socket.transport.abort()
            self.losses += self.version >= 0
            self.socket, self.version = None, -1
            self.attempts = self.attempts or 1
            await asyncio.sleep(KNOCK * random.random())
            while not await self._knock():
                await asyncio.sleep(KNOCK)

    async def send(self, fields):
        self.refusal = None
        await self.shows(0)
        with suppress(WebSocketException):  # the move is then lost, and its table times out
            await self.socket.send(json.dumps(fields))

    async def shows(self, version):
        """Wait for that version of the table, and return when it came. Raises Refused."""
        while self.version < version:
            if self.refusal:
                refusal, self.refusal = self.refusal, None
                raise Refused(refusal)
            self.news.clear()
            await self.news.wait()
        return self.updated_at

    async def _knock(self):
        """Whether the server answers a plain request."""
        loop = asyncio.get_running_loop()
        request = "HEAD /ping HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
        with suppress(OSError):
            async with asyncio.timeout(4 * KNOCK):
                with await self._dial() as line:
                    await loop.sock_sendall(line, request.encode())
                    return bool(await loop.sock_recv(line, 1024))
        return False

    async def _dial(self):
        """Open plain TCP first, so that a thousand pages retrying a dead server cost little."""
        # Asyncio turns off Nagle's delay only if the protocol is named.
        line = socket.socket(proto=socket.IPPROTO_TCP)
        try:
            line.setblocking(False)
            line.bind(self.source)
            await asyncio.get_running_loop().sock_connect(line, self.target)
        except BaseException:
            line.close()
            raise
        return line

    async def _listen(self):
        while True:
            try:
                async with asyncio.timeout(SILENCE):
                    text = await self.socket.recv()
            except TimeoutError:
                async with asyncio.timeout(PATIENCE):
                    await self.socket.send(json.dumps({"do": "sync"}))
                    text = await self.socket.recv()
            self.attempts = 0
            if text == BEAT:
                await self.socket.send(BEAT)
            else:
                self._read(text)

    def _read(self, text):
        message = json.loads(text)
        if message.get("version", -1) > self.version:
            self.version, self.updated_at = message["version"], time.perf_counter()
            self.sizes[self.version] = len(text.encode())
        self.refusal = message.get("refusal", self.refusal)
        self.news.set()
