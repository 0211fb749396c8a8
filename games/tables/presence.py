"""Who is at a table. A stay is a pair of timestamps, so a crash leaves nothing wrong."""

import time
from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Case, F, QuerySet, Value, When
from django.utils import timezone

from games.guests.names import Someone
from games.models import Seat, Table, Watcher

from .snapshot import Player

LEASE = timedelta(seconds=16)  # how long a sign of life counts for
PAGE_LEASE = timedelta(seconds=27)  # longer than the clock's grace, so that a plain page can claim


class Stay(NamedTuple):
    since: datetime
    until: datetime


Presence = Mapping[int | str | None, Stay]  # by a player's position, or a watcher's guest


class Attendance(NamedTuple):
    """By table: its revision, and who is at it."""

    revisions: Mapping[int, int]
    stays: Mapping[int, Presence]
    read_at: float


def read(table_ids: Collection[int], *, watched: Collection[int] = ()) -> Attendance:
    """Watchers cost another query, so they are read only for the tables that are `watched`."""
    revisions, stays = {}, defaultdict[int, dict[int | str | None, Stay]](dict)
    rows = Table.objects.filter(pk__in=table_ids).values_list(
        "pk", "revision", "seats__position", "seats__present_since", "seats__present_until"
    )
    for table_id, revision, position, since, until in rows:
        revisions[table_id] = revision
        if position is not None:
            stays[table_id][position] = Stay(since, until)
    for watcher in Watcher.objects.filter(table__in=watched) if watched else ():
        until = watcher.present_until
        stays[watcher.table_id][watcher.guest_id] = Stay(until, until)
    return Attendance(revisions, stays, time.monotonic())


def at(table_id: int) -> Presence:
    return read([table_id], watched=[table_id]).stays[table_id]


def arrive(seat_ids: Collection[int]) -> None:
    """Start a new stay."""
    now = timezone.now()
    write(Seat.objects.filter(pk__in=seat_ids), present_since=now, present_until=now + LEASE)


def stay(seat_ids: Collection[int], lease: timedelta = LEASE) -> None:
    """Prolong a stay, or start one if the last has lapsed."""
    now = timezone.now()
    since = Case(When(present_until__lt=now, then=Value(now)), default=F("present_since"))
    write(Seat.objects.filter(pk__in=seat_ids), present_since=since, present_until=now + lease)


def watch(table_id: int, guest_ids: Collection[str | None], lease: timedelta = LEASE) -> None:
    """`stay`, for watchers. With no lease, they leave."""
    watchers = Watcher.objects.filter(table=table_id, guest__in=guest_ids)
    write(watchers, present_until=timezone.now() + lease)


def restart() -> None:
    """Start every stay again: however short an outage was, nobody could move during it."""
    now = timezone.now()
    write(Seat.objects.filter(present_until__gt=now), present_since=now)


def leave(seat_id: int) -> None:
    write(Seat.objects.filter(pk=seat_id), present_until=timezone.now())


@transaction.atomic(savepoint=False)
def write(rows: QuerySet[Seat] | QuerySet[Watcher], **fields: object) -> None:
    """Lock the rows' tables first, in the order in which moves lock them.

    A service holds its table and then writes to the seats. If we held a seat while we waited for
    another seat or for a table, it and we could each be waiting for the other.
    """
    if connection.features.has_select_for_update:  # SQLite has only one writer at a time
        tables = Table.objects.filter(pk__in=rows.values_list("table", flat=True)).order_by("pk")
        rows = rows.filter(table__in=list(tables.select_for_update().values_list("pk", flat=True)))
    rows.update(**fields)


def is_here(player: Someone, presence: Presence, now: datetime) -> bool:
    stay = presence.get(player.position if isinstance(player, Player) else player.guest_id)
    return bool(player.level) or (stay is not None and stay.until > now)
