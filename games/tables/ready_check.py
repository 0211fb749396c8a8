"""A stranger is dealt in only with people whose pages have just answered.

When a table of strangers fills and someone has not, they are called. The hand is dealt as soon as
everyone answers, and after PATIENCE whoever has not gives up their seat. Someone who is busy with
the computer or a puzzle keeps their place meanwhile, and answers by coming back to the table.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.models import AMONG_STRANGERS, Seat, Status

from . import presence
from .closing import close
from .hands import Start, deal_hand
from .service import service, update
from .snapshot import Snapshot

JUST_NOW = timedelta(seconds=6)  # a page answers a beat every four
PATIENCE = timedelta(seconds=15)


class KeptPlace(NamedTuple):
    address: str
    kind: str
    called_at: datetime | None


def deal_or_call(table: Snapshot, start: Start | None = None) -> None:
    """For a service, with a full table."""
    if table.among_strangers and len(table.people) > 1 and unanswered(table):
        update(table, status=Status.WAITING, called_at=table.called_at or timezone.now())
    else:
        deal_hand(table, start)


def unanswered(table: Snapshot) -> list[Seat]:
    """The people who cannot be dealt in yet, from the one who has been silent longest."""
    now = timezone.now()
    # Each sign of life renews a whole lease, so the lease's end tells when the last one came.
    is_silent = Q(present_until__lt=now + presence.LEASE - JUST_NOW)
    people = Seat.objects.filter(table=table.id, guest__isnull=False)
    return list(people.filter(is_silent | Q(busy_until__gt=now)).order_by("present_until"))


def settle(table: Snapshot) -> Snapshot:
    """Bring a call to its end, if that has come. Any process may, at any time."""
    if table.called_at and (_has_run_out(table) or not unanswered(table)):
        return _settle(table=table)
    return table


@service()
def _settle(*, table: Snapshot) -> None:
    if table.called_at is None:
        return
    if not (silent := unanswered(table)):
        deal_hand(table)
    elif _has_run_out(table):
        # If nobody has answered, the last to come still keeps their place.
        _unseat(table, {seat.guest_id for seat in silent[: len(table.people) - 1]})


def _has_run_out(table: Snapshot) -> bool:
    return table.called_at is not None and table.called_at + PATIENCE <= timezone.now()


def answer(table: Snapshot, guest_id: str) -> Snapshot:
    """A guest has come to the waiting room. If that is too late, they have no seat afterwards."""
    table = settle(table)
    if table.status == Status.WAITING and (player := table.player_for(guest_id)):
        presence.stay([player.seat_id])
        Seat.objects.filter(pk=player.seat_id).update(busy_until=None)
    return settle(table)


@service()
def give_up(*, table: Snapshot, guest_id: str) -> None:
    """Leave a table that is still waiting to the others at it. With no others, it closes."""
    if table.status != Status.WAITING or not table.player_for(guest_id):
        return
    if len(table.people) > 1:
        _unseat(table, {guest_id})
    else:
        close(table)


def _unseat(table: Snapshot, guest_ids: Collection[str | None]) -> None:
    Seat.objects.filter(table=table.id, guest__in=guest_ids).delete()
    staying = [person.guest_id for person in table.people if person.guest_id not in guest_ids]
    host_id = table.host_id if table.host_id in staying else staying[0]
    update(table, host=host_id, called_at=None, match=F("match") + 1, active_at=timezone.now())


def holding_a_place() -> Q:
    """The seats of those who are at their table, or busy elsewhere on the site."""
    now = timezone.now()
    return Q(guest__isnull=False) & (Q(present_until__gt=now) | Q(busy_until__gt=now))


def step_aside(guest_id: str) -> KeptPlace | None:
    """A guest has opened a page to pass the time. Returns the place kept for them, if any."""
    if place := kept_places([guest_id]).get(guest_id):
        presence.write(_waiting([guest_id]), busy_until=timezone.now() + presence.PAGE_LEASE)
    return place


def stay_aside(guest_ids: Collection[str]) -> None:
    """Only prolongs, or the page that someone is just leaving would take back their yes."""
    seats = _waiting(guest_ids).filter(busy_until__isnull=False)
    presence.write(seats, busy_until=timezone.now() + presence.LEASE)


def kept_places(guest_ids: Collection[str]) -> dict[str, KeptPlace]:
    """One for each guest who has any: of several, one to which they are called."""
    seats = _waiting(guest_ids).order_by(F("table__called_at").desc(nulls_first=True), "pk")
    rows = seats.values_list("guest", "table__address", "table__kind", "table__called_at")
    return {row[0]: KeptPlace(*row[1:]) for row in rows}


def _waiting(guest_ids: Collection[str]) -> QuerySet[Seat]:
    return Seat.objects.filter(
        guest__in=guest_ids, table__status=Status.WAITING, table__kind__in=AMONG_STRANGERS
    )
