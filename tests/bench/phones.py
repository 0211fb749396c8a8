"""An entrant's phone: the pages and sockets that a browser would use, with none of the drawing.

Its cache is warm, so it asks for no static files. All phones share one IP address.
"""

import asyncio
import gzip
import re
import secrets
import time
from urllib.parse import urlencode

from games.guests.identity import new_token

from .pages import Page

ROOM = "127.0.0.1"


class TournamentSocket(Page):
    def __init__(self, phone, query):
        path = f"/ws{phone.tournament}?{query}"
        super().__init__(phone.site, "", phone.token, path=path, source=ROOM)
        self.phone = phone

    def _read(self, text):
        self.phone.received += len(text)
        if found := re.search(r'data-table=\\"([^\\]+)', text):
            self.phone.called_to.put_nowait(found[1])


class Phone:
    def __init__(self, site):
        self.site, self.token, self.csrf = site, new_token(), secrets.token_hex(16)
        self.tasks, self.called_to, self.received = [], asyncio.Queue(), 0

    async def request(self, path, form=None):
        """Returns the answer's head and its text."""
        body = "" if form is None else urlencode({**form, "csrfmiddlewaretoken": self.csrf})
        reader, writer = await asyncio.open_connection(ROOM, self.site.port)
        writer.write(
            f"{'POST' if body else 'GET'} {path} HTTP/1.0\r\nHost: {ROOM}:{self.site.port}\r\n"
            f"Cookie: guest={self.token}; csrftoken={self.csrf}\r\nAccept-Encoding: gzip\r\n"
            "Accept-Language: es\r\nContent-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head, _, content = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        if not re.match(rb"HTTP/1.[01] (200|302)", head):
            raise SystemExit(f"{path} answered {head.splitlines()[0]}")
        return head.decode(), (gzip.decompress(content) if b": gzip" in head else content).decode()

    async def submit(self, path, **form):
        """Send a form, and return where it leads."""
        head, _text = await self.request(path, form)
        return re.search(r"location: (\S+)", head, re.I)[1]

    async def wait_for_a_table(self):
        """Open the tournament's page."""
        self.close()
        await self.request(self.tournament)
        self.called_to = asyncio.Queue()
        self._keep_open(TournamentSocket(self, ""))

    async def follow(self):
        """Go to my table when called. Returns when its page came, and when its socket answered."""
        path = await self.called_to.get()
        self.close()
        _head, page = await self.request(path)
        assert 'data-zone="hand"' in page
        shown_at, self.address = time.perf_counter(), path.split("/")[2]
        self.position = int(re.search(r'data-me="(\d)"', page)[1])
        self.table = Page(self.site, self.address, self.token, source=ROOM)
        self._keep_open(self.table, TournamentSocket(self, f"page=strip&table={self.address}&"))
        return shown_at, await self.table.shows(0)

    def _keep_open(self, *sockets):
        self.tasks += [asyncio.create_task(each.keep_open()) for each in sockets]

    def close(self):
        while self.tasks:
            self.tasks.pop().cancel()
