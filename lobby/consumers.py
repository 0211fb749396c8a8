"""The home page's socket, and the one reader that serves all of a process's watchers."""

import asyncio
import time

from django.db import Error as DatabaseFault

from games.live.page_socket import BEAT_SECONDS, PageSocket
from games.refusals import Malformed
from games.runtime.database import query

from .listing import Listing, read_listing

REFRESH_SECONDS = 0.5


class LobbyConsumer(PageSocket):
    shown: Listing | None = None
    sent_at = 0.0

    async def open(self) -> None:
        watchers.add(self)

    def release(self) -> None:
        watchers.discard(self)

    async def answer(self, fields: dict[str, str]) -> None:
        if fields.get("do") != "sync":
            raise Malformed
        self.shown = None

    async def show(self, listing: Listing | None) -> None:
        if listing and listing != self.shown:
            self.shown = listing
            with self.reading():
                await self.push(html=listing.render(self.guest.pk))
        elif time.monotonic() - self.sent_at > BEAT_SECONDS - REFRESH_SECONDS:
            await self.beat()
        else:
            return
        self.sent_at = time.monotonic()


watchers: set[LobbyConsumer] = set()


async def keep_lobby_current() -> None:
    """Read the lobby once for everyone.

    A host who vanishes sends no news, so the list has to be read by the clock in any case. That
    also holds its cost to two queries a round, however many watch and however much happens.
    """
    await asyncio.sleep(REFRESH_SECONDS)
    if not watchers:
        return
    try:
        listing = await query(read_listing)
    except DatabaseFault:
        listing = None
    for count, watcher in enumerate(list(watchers), start=1):
        await watcher.show(listing)
        if count % 50 == 0:
            await asyncio.sleep(0)  # let the tables' moves through
