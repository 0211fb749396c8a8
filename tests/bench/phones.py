"""A guest's phone: the pages and sockets that a browser would use, with none of the drawing.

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
from .players import GIVE_UP

ROOM = "127.0.0.1"


class TournamentSocket(Page):
    def __init__(self, phone, query):
        path = f"/ws{phone.tournament}?{query}"
        super().__init__(phone.site, "", phone.token, path=path, source=ROOM)
        self.phone = phone

    def _read(self, text):
        if found := re.search(r'data-table=\\"([^\\]+)', text):
            self.phone.called_to.put_nowait(found[1])


class Phone:
    def __init__(self, site, token=None):
        self.site, self.token, self.csrf = site, token or new_token(), secrets.token_hex(16)

    async def get(self, path):
        head, content = await self._request(path, 200)
        return (gzip.decompress(content) if ": gzip" in head else content).decode()

    async def redirect(self, path, body=""):
        """Where that address leads."""
        head, _content = await self._request(path, 302, body)
        return re.search(r"location: (\S+)", head, re.I)[1]

    async def submit(self, path, **form):
        """Send a form, and return where it leads."""
        return await self.redirect(path, urlencode({**form, "csrfmiddlewaretoken": self.csrf}))

    async def invitation(self, path):
        """The link that a host's or an organiser's page offers."""
        return re.search(r'data-invite="http://[^/]+([^"]+)', await self.get(path))[1]

    async def _request(self, path, status, body=""):
        async with asyncio.timeout(GIVE_UP):
            reader, writer = await asyncio.open_connection(ROOM, self.site.port)
            writer.write(
                f"{'POST' if body else 'GET'} {path} HTTP/1.0\r\n"
                f"Host: {ROOM}:{self.site.port}\r\n"
                f"Cookie: guest={self.token}; csrftoken={self.csrf}\r\nAccept-Encoding: gzip\r\n"
                "Accept-Language: es\r\nContent-Type: application/x-www-form-urlencoded\r\n"
                f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
            )
            head, _, content = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        if not re.match(rb"HTTP/1.[01] %d" % status, head):
            raise SystemExit(f"{path} answered {head.splitlines()[:1]}")
        return head.decode(), content


class Entrant(Phone):
    def __init__(self, site):
        super().__init__(site)
        self.tasks = []

    async def wait_for_a_table(self):
        """Open the tournament's page."""
        self.close()
        await self.get(self.tournament)
        self.called_to = asyncio.Queue()
        self._keep_open(TournamentSocket(self, ""))

    async def follow(self):
        """Go to my table when called. Returns when its page came, once its socket answers."""
        path = await self.called_to.get()
        self.close()
        page = await self.get(path)
        assert 'data-zone="hand"' in page
        shown_at, self.slug = time.perf_counter(), path.split("/")[2]
        self.position = int(re.search(r'data-me="(\d)"', page)[1])
        strip = f"/ws{path}?strip={self.tournament.split('/')[2]}&table={self.slug}&"
        self.table = Page(self.site, self.slug, self.token, path=strip, source=ROOM)
        self._keep_open(self.table)
        await self.table.shows(0)
        return shown_at

    def _keep_open(self, *sockets):
        self.tasks += [asyncio.create_task(each.keep_open()) for each in sockets]

    def close(self):
        while self.tasks:
            self.tasks.pop().cancel()
