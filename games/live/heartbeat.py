"""Every few seconds: send each socket a beat, record who answered, and repair what was missed."""

from typing import NamedTuple

from django.db import Error as DatabaseFault

from games.rooms import lines
from games.runtime import background, timer
from games.runtime.database import query
from games.tables import presence
from games.tables.models import TableRow
from games.tables.table import Table

from .live_tables import LiveTable, by_slug
from .socket import BEAT_SECONDS

BATCHES = 20  # in each round


class Roll(NamedTuple):
    """Who is at a live table, copied so that the database thread can read it."""

    table: Table
    connected: set[str]  # guests
    looking: set[str]
    was_cut_off: bool


async def keep_pulse() -> None:
    """Visit every live table once.

    They go in batches over the round, which makes a few queries a batch and no long stall.
    A table is always in the same batch, so its beats stay even however many others come and go.
    """
    for number in range(BATCHES):
        if batch := [live for live in by_slug.values() if live.table.id % BATCHES == number]:
            # Not awaited: the pages must hear their beat even while the database keeps us waiting.
            background.spawn(_pulse(batch))
        await timer.sleep(BEAT_SECONDS / BATCHES)


async def _pulse(batch: list[LiveTable]) -> None:
    for socket in [socket for live in batch for socket in live.sockets]:
        await socket.beat()
    batch = [live for live in batch if live.sockets and not live.pulsing]
    for live in batch:
        live.pulsing = True
        if not live.subscribed:  # it opened while Redis was away
            background.spawn(live.subscribe())
    try:
        await repair(batch)
    except (DatabaseFault, TableRow.DoesNotExist):
        for live in batch:
            live.cut_off = True
    finally:
        for live in batch:
            live.pulsing = False


async def repair(batch: list[LiveTable]) -> None:
    if not batch:
        return
    rolls = [Roll(live.table, live.connected, live.looking, live.cut_off) for live in batch]
    attendance, talk = await query(lambda: (_record(rolls), _summarise_talk(rolls)))
    for live in batch:
        live.cut_off = False
        if live.table.id in attendance.revisions:
            await live.check_in(attendance)
            await live.show()
            if talk.get(live.table.id, lines.SILENCE) != lines.summary_of(live.lines):
                await live.read_lines()
        else:  # it has been deleted
            for socket in list(live.sockets):
                await socket.close()


def _summarise_talk(rolls: list[Roll]) -> dict[int, lines.Summary]:
    return lines.summaries([each.table.id for each in rolls if each.table.policy.friends])


def _record(rolls: list[Roll]) -> presence.RollCall:
    arriving, staying, elsewhere = list[int](), list[int](), list[int]()
    for table, connected, looking, was_cut_off in rolls:
        # Nobody could move while the database was away, so those looks begin again.
        seats = arriving if was_cut_off else staying
        seats += [p.seat_id for p in table.players if p.guest_id in looking]
        elsewhere += [p.seat_id for p in table.players if p.guest_id in connected - looking]
        if watching := looking & {watcher.guest_id for watcher in table.watchers}:
            presence.watch(table.id, watching)
    if arriving:
        presence.arrive(arriving)
    if staying:
        presence.stay(staying)
    if elsewhere:
        presence.mark_elsewhere(elsewhere)
    watched = [each.table.id for each in rolls if each.table.watchers]
    return presence.read([each.table.id for each in rolls], watched=watched)
