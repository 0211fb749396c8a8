"""The feed by which another page of the site keeps a guest's seat, and brings the call."""

from typing import Self

from django.template.loader import render_to_string

from games.live.socket import Feed
from games.runtime.database import query
from games.tables import presence

from . import kept_seats
from .kept_seats import KeptSeat


class KeptSeatFeed(Feed):
    """`?table=` is the slug of the table whose page this is, which keeps its own seat."""

    held: list[KeptSeat]
    last_slug = ""  # of the table where it last kept a seat

    async def open(self) -> None:
        self.table = self.socket.asked("table")
        self.held = self.mine_in(await query(kept_seats.of_guests, [self.socket.guest.pk]))
        await query(kept_seats.keep_seats, self.seat_ids, presence.LEASE)
        await self.sync()

    async def sync(self) -> None:
        kept = next(iter(self.held), None)
        if kept:
            self.last_slug = kept.slug if kept.seat_id else ""
        with self.socket.writing_for_reader():
            context = {"kept": kept, "last_slug": self.last_slug}
            html = render_to_string("lobby/kept_seat.html", context)
        await self.socket.push(**{self.aside or "html": html})

    @classmethod
    async def refresh(cls, feeds: list[Self]) -> None:
        found = await query(kept_seats.of_guests, {feed.socket.guest.pk for feed in feeds})
        for feed in feeds:
            if (held := feed.mine_in(found)) != feed.held:
                feed.held = held
                if not await feed.socket.close_if_someone_else():
                    await feed.sync()

    @classmethod
    async def after_beat(cls, feeds: list[Self]) -> None:
        if kept := [seat for feed in feeds if feed.socket.has_answered for seat in feed.seat_ids]:
            await query(presence.mark_elsewhere, kept)

    def mine_in(self, found: dict[str, list[KeptSeat]]) -> list[KeptSeat]:
        return kept_seats.besides(found.get(self.socket.guest.pk, []), self.table)

    @property
    def seat_ids(self) -> list[int]:
        return [kept.seat_id for kept in self.held if kept.seat_id]
