"""The socket by which another page of the site keeps a guest's place, and brings the call."""

from contextlib import suppress

from django.db import Error as DatabaseFault
from django.http import QueryDict
from django.template.loader import render_to_string

from games.live.socket import BEAT_SECONDS, PageSocket
from games.refusals import Malformed
from games.runtime import timer
from games.runtime.database import query
from games.tables import presence

from . import kept_seats
from .kept_seats import KeptSeat

ROUND_SECONDS = 0.5


class PlaceConsumer(PageSocket):
    held: list[KeptSeat]
    last_slug = ""  # of the place that it last kept
    beaten_at = 0.0

    async def open(self) -> None:
        self.table = QueryDict(self.scope["query_string"]).get("table", "")
        self.held = self.choose(await query(kept_seats.of_guests, [self.guest.pk]))
        await query(kept_seats.keep_seats, self.seat_ids, presence.LEASE)
        await self.show()
        keepers.add(self)

    def release(self) -> None:
        keepers.discard(self)

    async def answer(self, fields: dict[str, str]) -> None:
        if fields.get("do") != "sync":
            raise Malformed
        await self.show()

    def choose(self, found: dict[str, list[KeptSeat]]) -> list[KeptSeat]:
        return kept_seats.besides(found.get(self.guest.pk, []), self.table)

    @property
    def seat_ids(self) -> list[int]:
        return [place.seat_id for place in self.held if place.seat_id]

    async def show(self) -> None:
        place = next(iter(self.held), None)
        if place:
            self.last_slug = place.slug if place.seat_id else ""
        with self.writing_for_reader():
            context = {"place": place, "last_slug": self.last_slug}
            await self.push(html=render_to_string("lobby/kept_place.html", context))


keepers: set[PlaceConsumer] = set()


async def keep_places() -> None:
    """Renew the places of the pages that answer, and tell each page of any change to its own."""
    await timer.sleep(ROUND_SECONDS)
    if not (sockets := list(keepers)):
        return
    due = [s for s in sockets if timer.monotonic() - s.beaten_at > BEAT_SECONDS - 1]
    for socket in due:
        socket.beaten_at = timer.monotonic()
        await socket.beat()
    answered = [s for s in due if s.has_answered and not await s.close_if_signed_out()]
    with suppress(DatabaseFault):
        if kept := [seat for socket in answered for seat in socket.seat_ids]:
            await query(presence.mark_elsewhere, kept)
        found = await query(kept_seats.of_guests, {socket.guest.pk for socket in sockets})
        for socket in sockets:
            if socket in keepers and (held := socket.choose(found)) != socket.held:
                socket.held = held
                if not await socket.close_if_someone_else():
                    await socket.show()
