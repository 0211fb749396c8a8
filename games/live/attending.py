"""A player or a watcher comes to a table's page, or goes."""

from datetime import timedelta
from functools import partial

from django.db import transaction

from games.models import Guest, Status
from games.runtime import pubsub
from games.tables import leaving, presence
from games.tables.forgetting import open_tables_of
from games.tables.snapshot import Snapshot


def attend(table: Snapshot, guest_id: str, *, by_page: bool = False) -> presence.Attendance:
    """A new socket starts a new stay. A page's request only prolongs one."""
    leaving.note_return(table=table, guest_id=guest_id)
    if (player := table.player_for(guest_id)) is None:
        presence.watch(table.id, [guest_id], presence.PAGE_LEASE if by_page else presence.LEASE)
    elif by_page:
        # Strangers' waiting rooms tell from the usual lease who has just answered.
        is_awaited = table.among_strangers and table.status == Status.WAITING
        presence.stay([player.seat_id], presence.LEASE if is_awaited else presence.PAGE_LEASE)
    else:
        presence.arrive([player.seat_id])
    attendance = presence.read([table.id], watched=[table.id] if table.watchers else [])
    tell = partial(pubsub.publish, table.id, {"type": "presence"}, local=attendance)
    transaction.on_commit(tell)
    return attendance


def reconnect(guest: Guest) -> None:
    """Have each of the guest's open tables ask again whose browser it is in."""
    for table_id in open_tables_of(guest):
        pubsub.publish(table_id, {"type": "reconnect", "guest": guest.pk})


def depart(table: Snapshot, guest_id: str) -> None:
    if player := table.player_for(guest_id):
        presence.leave(player.seat_id)
    else:
        presence.watch(table.id, [guest_id], timedelta())
    transaction.on_commit(partial(pubsub.publish, table.id, {"type": "left", "guest": guest_id}))
