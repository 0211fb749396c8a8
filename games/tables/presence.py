"""Who is at a table, and the clock. Both are timestamps, so a crash leaves nothing wrong."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Case, F, Value, When
from django.utils import timezone

from games.models import Seat
from games.tables.snapshot import Player, Snapshot

LEASE = timedelta(seconds=16)  # how long a sign of life counts for
DECISION = timedelta(seconds=60)
COUNTDOWN = timedelta(seconds=20)  # the part of a decision for which the clock shows
# After an outage both players get this long to come back before either can claim.
STEADY = timedelta(seconds=20)
PAGE_LEASE = timedelta(seconds=27)  # longer than that, for a browser with no scripts to claim


class Stay(NamedTuple):
    since: datetime
    until: datetime


Presence = Mapping[int, Stay]  # by position


class Roll(NamedTuple):
    """By table: its revision, and who is at it."""

    revisions: Mapping[int, int]
    stays: Mapping[int, Presence]


def read(table_ids: Collection[int]) -> Roll:
    revisions, stays = {}, defaultdict[int, dict[int, Stay]](dict)
    for table_id, revision, position, since, until in Seat.objects.filter(
        table__in=table_ids
    ).values_list("table", "table__revision", "position", "present_since", "present_until"):
        revisions[table_id] = revision
        stays[table_id][position] = Stay(since, until)
    return Roll(revisions, stays)


def at(table_id: int) -> Presence:
    return read([table_id]).stays[table_id]


def arrive(seat_ids: Collection[int]) -> None:
    """Start a new stay."""
    now = timezone.now()
    Seat.objects.filter(pk__in=seat_ids).update(present_since=now, present_until=now + LEASE)


def stay(seat_ids: Collection[int], lease: timedelta = LEASE) -> None:
    """Prolong a stay, or start one if the last has lapsed."""
    now = timezone.now()
    since = Case(When(present_until__lt=now, then=Value(now)), default=F("present_since"))
    Seat.objects.filter(pk__in=seat_ids).update(present_since=since, present_until=now + lease)


def restart() -> None:
    """Start every stay again: however short an outage was, nobody could move during it."""
    now = timezone.now()
    Seat.objects.filter(present_until__gt=now).update(present_since=now)


def leave(seat_id: int) -> None:
    Seat.objects.filter(pk=seat_id).update(present_until=timezone.now())


def is_here(player: Player, presence: Presence, now: datetime) -> bool:
    visit = presence.get(player.position)
    return bool(player.level) or (visit is not None and visit.until > now)


def deadline(table: Snapshot, presence: Presence, now: datetime) -> datetime | None:
    """When the player who is waiting may claim the hand. None where there is no clock."""
    if not table.has_clock or (mover := table.mover) is None:
        return None
    claimant = table.opponent_of(mover)
    due = table.active_at + DECISION
    if not is_here(claimant, presence, now):
        return due
    return max(due, presence[claimant.position].since + STEADY)


def may_claim(table: Snapshot, player: Player, presence: Presence, now: datetime) -> bool:
    due = deadline(table, presence, now)
    return bool(due and due <= now and table.mover != player and is_here(player, presence, now))
