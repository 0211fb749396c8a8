"""The socket that keeps a busy guest's place, and the round that sees every call to its end."""

import asyncio
import time
from contextlib import suppress

from django.db import Error as DatabaseFault
from django.template.loader import render_to_string

from games.live import page_socket
from games.models import Status, Table
from games.refusals import Malformed
from games.runtime.database import query
from games.tables import ready_check
from games.tables.reading import load

ROUND_SECONDS = 0.5


class PlaceConsumer(page_socket.PageSocket):
    shown: ready_check.KeptPlace | None = None
    beaten_at = 0.0

    async def open(self) -> None:
        await self.show(await query(ready_check.step_aside, self.guest.pk))
        busy.add(self)

    def release(self) -> None:
        busy.discard(self)

    async def answer(self, fields: dict[str, str]) -> None:
        if fields.get("do") != "sync":
            raise Malformed
        await self.show(self.shown)

    async def show(self, place: ready_check.KeptPlace | None) -> None:
        self.shown = place
        with self.writing_for_reader():
            await self.push(html=render_to_string("lobby/kept_place.html", {"place": place}))


busy: set[PlaceConsumer] = set()


async def keep_places() -> None:
    """A call is a timestamp, so each process reads them by the clock and none depends on another.

    Pages with no scripts settle their own calls as they refresh.
    """
    await asyncio.sleep(ROUND_SECONDS)
    if not page_socket.count():
        return
    sockets, now = list(busy), time.monotonic()
    due = [socket for socket in sockets if now - socket.beaten_at > page_socket.BEAT_SECONDS - 1]
    for socket in due:
        socket.beaten_at = now
        await socket.beat()
    staying = {socket.guest.pk for socket in due if socket.has_answered}
    with suppress(DatabaseFault):
        places = await query(_round, {socket.guest.pk for socket in sockets}, staying)
        for socket in sockets:
            if socket in busy and (place := places.get(socket.guest.pk)) != socket.shown:
                await socket.show(place)


def _round(guest_ids: set[str], staying: set[str]) -> dict[str, ready_check.KeptPlace]:
    if staying:
        ready_check.stay_aside(staying)
    called = Table.objects.filter(status=Status.WAITING, called_at__isnull=False)
    for table_id in called.values_list("pk", flat=True):
        ready_check.settle(load(pk=table_id))
    return ready_check.kept_places(guest_ids) if guest_ids else {}
