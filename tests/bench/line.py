"""A slow line between a browser and a server, as a relay on loopback."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress

ROUND_TRIP = 0.4  # seconds
BYTES_A_SECOND = 400_000 / 8  # each way, for all connections together
PACKET = 1400


class Direction:
    """One way along the line. The connections take turns on it, a packet at a time."""

    def __init__(self):
        self.turn, self.free_at = asyncio.Lock(), 0.0
        self.bytes = 0

    async def carry(self, reader, writer):
        on_its_way = asyncio.Queue()

        async def deliver():
            while packet := await on_its_way.get():
                await asyncio.sleep(packet[0] - time.perf_counter())
                if not writer.is_closing():
                    writer.write(packet[1])
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(PACKET):
                async with self.turn:
                    # A late wake-up must not slow the line, so the last 5 ms count as free.
                    start = max(self.free_at, time.perf_counter() - 0.005)
                    self.free_at = start + len(data) / BYTES_A_SECOND
                    on_its_way.put_nowait((self.free_at + ROUND_TRIP / 2, data))
                    await asyncio.sleep(self.free_at - time.perf_counter())
                self.bytes += len(data)
        on_its_way.put_nowait(None)
        await delivering


class Line:
    def __init__(self, server):
        self.server, self.up, self.down = server, Direction(), Direction()

    @asynccontextmanager
    async def open(self):
        listener = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        yield self
        listener.close()

    async def _relay(self, from_page, to_page):
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(ROUND_TRIP)  # TCP's handshake
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.server.port)
            await asyncio.gather(
                self.up.carry(from_page, to_server), self.down.carry(from_server, to_page)
            )
