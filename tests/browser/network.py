"""A line between a page and the server, which can refuse, or die without a word."""

import asyncio
import threading


class Line:
    """A loopback relay, for `visit(line.url + path)`."""

    def __init__(self, server):
        self.server = server
        self.received = 0  # bytes that reached the browser
        self.sockets_may_open = threading.Event()
        self.sockets_may_open.set()
        self._era, self._up, self._refusing = 0, True, False

    def cut(self):
        """Open connections go silent for good, with no close. New ones hang until `mend`."""
        self._era, self._up = self._era + 1, False

    def refuse(self):
        """Whatever is sent fails at once, as on a phone that knows it has no signal."""
        self._refusing = True

    def mend(self):
        if not self._up:
            self._era += 1  # whatever was opened on the cut line stays silent
        self._up, self._refusing = True, False

    def __enter__(self):
        ready = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(ready)])
        self._thread.start()
        ready.wait()
        return self

    def __exit__(self, *exception):
        self._loop.call_soon_threadsafe(self._done.set)
        self._thread.join()

    async def _serve(self, ready):
        self._loop, self._done = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        ready.set()
        await self._done.wait()
        listener.close()

    async def _relay(self, from_page, to_page):
        era = self._era
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.server.port)

        async def carry(reader, writer):
            while data := await reader.read(65536):
                if self._refusing:
                    raise ConnectionResetError
                if data.startswith(b"GET /ws/"):
                    await asyncio.to_thread(self.sockets_may_open.wait, 30)
                if self._up and era == self._era:
                    self.received += len(data) * (writer is to_page)
                    writer.write(data)
            if era == self._era:
                writer.close()

        try:
            await asyncio.gather(carry(from_page, to_server), carry(from_server, to_page))
        except (OSError, asyncio.CancelledError):
            pass
        finally:
            to_page.close()
            to_server.close()
