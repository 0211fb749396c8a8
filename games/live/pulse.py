"""Every few seconds: beat each socket, record who answered, and repair what was missed."""

import asyncio

from django.db import Error as DatabaseFault

from games.models import Table
from games.runtime import background
from games.runtime.database import query
from games.tables import presence
from games.tables.snapshot import Snapshot

from .live_tables import Room, rooms
from .page_socket import BEAT_SECONDS

BATCHES = 20  # in each round


async def keep_pulse() -> None:
    """Visit every room once.

    Rooms go in batches over the round, which makes two queries a batch and no long stall.
    A room is always in the same batch, so its beats stay even however many others come and go.
    """
    for number in range(BATCHES):
        if batch := [room for room in rooms.values() if room.table.id % BATCHES == number]:
            # Not awaited: the pages must hear their beat even while the database keeps us waiting.
            background.spawn(_pulse(batch))
        await asyncio.sleep(BEAT_SECONDS / BATCHES)


async def _pulse(batch: list[Room]) -> None:
    for socket in [socket for room in batch for socket in room.sockets]:
        await socket.beat()
    batch = [room for room in batch if room.sockets and not room.pulsing]
    for room in batch:
        room.pulsing = True
        if not room.subscribed:  # it opened while Redis was away
            background.spawn(room.subscribe())
    try:
        await repair(batch)
    except (DatabaseFault, Table.DoesNotExist):
        for room in batch:
            room.cut_off = True
    finally:
        for room in batch:
            room.pulsing = False


async def repair(batch: list[Room]) -> None:
    if not batch:
        return
    heard = [
        (room.table, {s.guest.pk for s in room.sockets if s.has_answered}, room.cut_off)
        for room in batch
    ]
    attendance = await query(_record, heard)
    for room in batch:
        room.cut_off = False
        if room.table.id in attendance.revisions:
            await room.check_in(attendance)
            await room.show()
        else:  # cleared away
            for socket in list(room.sockets):
                await socket.close()


def _record(heard: list[tuple[Snapshot, set[str], bool]]) -> presence.Attendance:
    arriving, staying = list[int](), list[int]()
    for table, guests, was_cut_off in heard:
        # Nobody could move while the database was away, so those stays start again.
        seats = arriving if was_cut_off else staying
        seats += [player.seat_id for player in table.players if player.guest_id in guests]
        if watching := guests & {watcher.guest_id for watcher in table.watchers}:
            presence.watch(table.id, watching)
    if arriving:
        presence.arrive(arriving)
    if staying:
        presence.stay(staying)
    tables = [table for table, _guests, _was_cut_off in heard]
    watched = [table.id for table in tables if table.watchers]
    return presence.read([table.id for table in tables], watched=watched)
