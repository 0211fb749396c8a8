"""Where each person's attention is: on the table, elsewhere on the site, or gone.

Each sign of life extends a timestamp, called a lease. A lease lapses by itself, so a crash leaves
nobody marked as present. It is stored on the row that it is about, a seat or a watcher, so that a
query can list the tables where someone is waiting. This module alone renews it.
"""

import time
from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Case, F, Q, QuerySet, Value, When
from django.utils import timezone

from games.guests.names import Someone

from .models import Seat, TableRow, Watcher
from .service import lock_tables
from .table import Player, Table

LEASE = timedelta(seconds=16)  # for a socket, which answers a beat every four seconds
PAGE_LEASE = timedelta(seconds=27)  # longer than the clock's grace, so that a plain page can claim
JUST_NOW = timedelta(seconds=6)  # how lately a stranger must have looked, to be dealt in

_SEATS = TableRow.objects.values_list(
    *("pk", F("revision") + F("secret_changes"), "seats__position"),
    *("seats__present_since", "seats__present_until", "seats__elsewhere_until"),
)


class Attention(Enum):
    LOOKING = auto()  # the table's page is visible, and answers
    ELSEWHERE = auto()  # that page is hidden, or another page of the site is keeping the seat
    GONE = auto()


class Stay(NamedTuple):
    """When someone's latest look at a table began and ends, and their lease on other pages."""

    since: datetime
    until: datetime
    elsewhere_until: datetime | None = None


Presence = Mapping[int | str | None, Stay]  # by a player's position, or a watcher's guest


class RollCall(NamedTuple):
    """Who is at each of some tables, and how far each has changed. All go by the table's id."""

    changes: Mapping[int, int]
    stays: Mapping[int, Presence]
    read_at: float


def stay_of(someone: Someone, presence: Presence) -> Stay | None:
    return presence.get(someone.position if isinstance(someone, Player) else someone.guest_id)


def attention(someone: Someone, presence: Presence, now: datetime) -> Attention:
    if is_here(someone, presence, now):
        return Attention.LOOKING
    stay = stay_of(someone, presence)
    is_elsewhere = stay and stay.elsewhere_until and stay.elsewhere_until > now
    return Attention.ELSEWHERE if is_elsewhere else Attention.GONE


def is_here(player: Someone, presence: Presence, now: datetime) -> bool:
    """Whether they are looking. The computer always is."""
    stay = stay_of(player, presence)
    return bool(player.level) or (stay is not None and stay.until > now)


def not_gone() -> Q:
    """A filter for the seats whose guests are looking or elsewhere."""
    now = timezone.now()
    return Q(guest__isnull=False) & (Q(present_until__gt=now) | Q(elsewhere_until__gt=now))


def gone(table: Table) -> list[Player]:
    stays, now = at(table), timezone.now()
    return [p for p in table.people if attention(p, stays, now) is Attention.GONE]


def unanswered(table: Table) -> list[Player]:
    """The people who have not looked just now, from the one who has been away longest."""
    # Each sign of life renews a whole lease, so the lease's end tells when the last one came.
    stays, recent = at(table), timezone.now() + LEASE - JUST_NOW
    until = {p: stay.until for p in table.people if (stay := stay_of(p, stays))}
    return sorted((p for p in until if until[p] < recent), key=until.__getitem__)


def read(tables: Collection[Table]) -> RollCall:
    changes, stays = {}, defaultdict[int, dict[int | str | None, Stay]](dict)
    for table_id, changed, position, *stay in _SEATS.filter(pk__in=[table.id for table in tables]):
        changes[table_id] = changed
        if position is not None:
            stays[table_id][position] = Stay(*stay)
    watched = [table.id for table in tables if table.watchers]  # most have none, and need no query
    for watcher in Watcher.objects.filter(table__in=watched) if watched else ():
        until = watcher.present_until
        stays[watcher.table_id][watcher.guest_id] = Stay(until, until)
    return RollCall(changes, stays, time.monotonic())


def at(table: Table) -> Presence:
    return read([table]).stays[table.id]


def renew(tables: Collection[tuple[Table, set[str], set[str]]]) -> RollCall:
    """Each table comes with the guests who are looking at it, and all whose pages still answer."""
    staying, elsewhere = list[int](), list[int]()
    for table, looking, connected in tables:
        staying += [p.seat_id for p in table.players if p.guest_id in looking]
        elsewhere += [p.seat_id for p in table.players if p.guest_id in connected - looking]
        if watching := looking & {watcher.guest_id for watcher in table.watchers}:
            watch(table.id, watching)
    if staying:
        stay(staying)
    if elsewhere:
        mark_elsewhere(elsewhere)
    return read([table for table, *_guests in tables])


def arrive(seat_ids: Collection[int], *, new_after: timedelta | None = None) -> None:
    """Record that these players have begun to look. With `new_after`, as in `stay`."""
    now = timezone.now()
    since = now if new_after is None else _look_began(now, new_after)
    _write(_seats(seat_ids), present_since=since, present_until=now + LEASE, elsewhere_until=None)


def stay(
    seat_ids: Collection[int], lease: timedelta = LEASE, *, new_after: timedelta | None = None
) -> None:
    """Record that these players are still looking.

    It counts as a new look if their lease had lapsed, or with `new_after` lapsed that long ago.
    """
    now = timezone.now()
    since = _look_began(now, new_after or timedelta())
    _write(_seats(seat_ids), present_since=since, present_until=now + lease)


def _look_began(now: datetime, new_after: timedelta) -> Case:
    is_new = When(present_until__lt=now - new_after, then=Value(now))
    return Case(is_new, default=F("present_since"))


def leave(seat_id: int) -> None:
    """Record that a player has stopped looking."""
    now = timezone.now()
    _write(_seats([seat_id]).filter(present_until__gt=now), present_until=now)


def mark_elsewhere(
    seat_ids: Collection[int], lease: timedelta = LEASE, *, only_longer: bool = False
) -> None:
    """Record that these players are on the site, whether or not they are looking."""
    rows, until = _seats(seat_ids), timezone.now() + lease
    _write(rows.exclude(elsewhere_until__gt=until) if only_longer else rows, elsewhere_until=until)


def watch(table_id: int, guest_ids: Collection[str | None], lease: timedelta = LEASE) -> None:
    """`stay`, for watchers. With a lease of zero, they stop looking."""
    watchers = Watcher.objects.filter(table=table_id, guest__in=guest_ids)
    _write(watchers, present_until=timezone.now() + lease)


def restart() -> None:
    """Begin everyone's look again: however short an outage was, nobody could move during it."""
    now = timezone.now()
    _write(Seat.objects.filter(present_until__gt=now), present_since=now)


def _seats(seat_ids: Collection[int]) -> QuerySet[Seat]:
    return Seat.objects.filter(pk__in=seat_ids)


@transaction.atomic(savepoint=False)
def _write(rows: QuerySet[Seat] | QuerySet[Watcher], **fields: object) -> None:
    """Update seats or watchers, under the locks of their tables."""
    if connection.features.has_select_for_update:
        tables = TableRow.objects.filter(pk__in=rows.values_list("table", flat=True))
        rows = rows.filter(table__in=lock_tables(tables))
    rows.update(**fields)
