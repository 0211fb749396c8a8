"""The home page's feed: the open tables, and the reader's own."""

import asyncio
from collections.abc import Mapping
from typing import Self

from django.template.loader import render_to_string

from games.live.socket import Feed
from games.rooms import lines
from games.runtime.database import query
from games.tables.models import TableRow
from lobby.strangers.listing import Listing, read_listing

from .my_tables import my_tables

MY_REGIONS = ("lobby/my_tables.html", "lobby/my_move.html")


class LobbyFeed(Feed):
    shown: Listing | None = None
    revisions: Mapping[int, int] = {}  # of the guest's own tables, as last sent
    talk: Mapping[int, lines.Summary] = {}  # of those that are rooms, at the last refresh

    async def sync(self) -> None:
        self.shown = None
        await self.show_my_tables()

    @classmethod
    async def refresh(cls, feeds: list[Self]) -> None:
        known = {table_id for feed in feeds for table_id in feed.revisions}
        rows = TableRow.objects.filter(pk__in=known).values_list("pk", "revision")
        listing, revisions, talk = await query(
            lambda: (read_listing(), dict(rows), lines.summaries(known))
        )
        for count, feed in enumerate(feeds, start=1):
            await feed.show_listing(listing)
            heard, feed.talk = feed.talk, {pk: talk[pk] for pk in feed.revisions if pk in talk}
            has_changed = any(revisions.get(pk, 0) > sent for pk, sent in feed.revisions.items())
            if has_changed or feed.talk != heard:
                await feed.show_my_tables()
            if count % 50 == 0:
                await asyncio.sleep(0)  # let the tables' moves through

    async def show_listing(self, listing: Listing) -> None:
        if listing != self.shown:
            self.shown = listing
            with self.socket.writing_for_reader():
                await self.socket.push(html=listing.render(self.socket.guest.pk))

    async def show_my_tables(self) -> None:
        socket = self.socket
        if not await socket.close_if_signed_out():
            with socket.writing_for_reader():
                rows = await query(my_tables, socket.guest)
                regions = [render_to_string(name, {"my_tables": rows}) for name in MY_REGIONS]
            before, self.revisions = self.revisions, {r.table.id: r.table.revision for r in rows}
            has_lost_a_table = not before.keys() <= self.revisions.keys()
            if not (has_lost_a_table and await socket.close_if_someone_else()):
                await socket.push(regions=regions)
