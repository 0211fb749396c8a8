"""The home page's socket, and the one round that serves all of a process's readers."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from django.db import Error as DatabaseFault
from django.template.loader import render_to_string

from games.live.socket import BEAT_SECONDS, PageSocket
from games.refusals import Malformed
from games.rooms import lines
from games.runtime import timer
from games.runtime.database import query
from games.tables.models import TableRow
from lobby.strangers.listing import Listing, read_listing

from .my_tables import my_tables

REFRESH_SECONDS = 0.5
MY_REGIONS = ("lobby/my_tables.html", "lobby/my_move.html")


class LobbyConsumer(PageSocket):
    shown: Listing | None = None
    sent_at = 0.0
    revisions: Mapping[int, int] = {}  # of the guest's own tables, as last sent
    talk: Mapping[int, lines.Summary] = {}  # of those that are rooms, in the last round

    async def open(self) -> None:
        await self.show_my_tables()
        readers.add(self)

    def release(self) -> None:
        readers.discard(self)

    async def answer(self, fields: dict[str, str]) -> None:
        if fields.get("do") != "sync":
            raise Malformed
        self.shown = None
        await self.show_my_tables()

    async def show_my_tables(self) -> None:
        if not await self.close_if_signed_out():
            with self.writing_for_reader():
                rows = await query(my_tables, self.guest)
                regions = [render_to_string(name, {"my_tables": rows}) for name in MY_REGIONS]
            before, self.revisions = self.revisions, {r.table.id: r.table.revision for r in rows}
            has_lost_a_table = not before.keys() <= self.revisions.keys()
            if not (has_lost_a_table and await self.close_if_someone_else()):
                await self.push(regions=regions)

    async def show(self, listing: Listing | None) -> None:
        if listing and listing != self.shown:
            self.shown = listing
            with self.writing_for_reader():
                await self.push(html=listing.render(self.guest.pk))
        elif timer.monotonic() - self.sent_at > BEAT_SECONDS - REFRESH_SECONDS:
            await self.beat()
        else:
            return
        self.sent_at = timer.monotonic()


readers: set[LobbyConsumer] = set()


async def keep_lobby_current() -> None:
    """Read the lobby once for everyone.

    A host who vanishes sends no message, so the list has to be read by the clock in any case. That
    also holds its cost to a few queries a round, however many read it and however much happens.
    """
    await timer.sleep(REFRESH_SECONDS)
    if not readers:
        return
    known = {table_id for reader in readers for table_id in reader.revisions}
    try:
        listing, revisions, talk = await query(
            lambda: (read_listing(), _revisions(known), lines.summaries(known))
        )
    except DatabaseFault:
        listing, revisions, talk = None, {}, {}
    for count, reader in enumerate(list(readers), start=1):
        await reader.show(listing)
        heard, reader.talk = reader.talk, {pk: talk[pk] for pk in reader.revisions if pk in talk}
        has_changed = any(revisions.get(pk, 0) > sent for pk, sent in reader.revisions.items())
        if has_changed or reader.talk != heard:
            with suppress(DatabaseFault):
                await reader.show_my_tables()
        if count % 50 == 0:
            await asyncio.sleep(0)  # let the tables' moves through


def _revisions(table_ids: set[int]) -> dict[int, int]:
    return dict(TableRow.objects.filter(pk__in=table_ids).values_list("pk", "revision"))
