"""A place is a seat in the queue or at a listed table. Every page of the site keeps it."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone

from games.models import Happening, Note, Seat, Status
from games.policies import AMONG_STRANGERS, POLICIES, kinds_where
from games.tables import presence
from games.text import absences

PAGE_LEASE = timedelta(seconds=60)  # a page with no scripts cannot renew it
LOST_TOLD_FOR = timedelta(days=1)


class Place(NamedTuple):
    address: str
    queued: bool
    seat_id: int = 0  # none once it is lost
    called: bool = False
    lost_by: Happening | None = None
    may_sit_again: bool = False

    @property
    def why_lost(self) -> str:
        return absences.tell(self.lost_by, "", is_reader=True) if self.lost_by else ""


def of_guests(guest_ids: Collection[str]) -> dict[str, list[Place]]:
    """Each guest's places, and those that they have lost, from the most urgent."""
    places = defaultdict[str, list[Place]](list)
    listed = kinds_where(lambda policy: policy.listed)
    is_place = Q(table__status=Status.WAITING, table__kind__in=AMONG_STRANGERS)
    is_place |= Q(table__status=Status.OVER, table__kind__in=listed)
    for seat in Seat.objects.filter(is_place, guest__in=guest_ids).select_related("table"):
        row = seat.table
        place = Place(row.address, POLICIES[row.kind].queued, seat.pk, bool(row.called_at))
        places[str(seat.guest_id)].append(place)
    since = timezone.now() - LOST_TOLD_FOR
    lost = Note.objects.filter(guest__in=guest_ids, unread=True, made_at__gt=since)
    for note in lost.select_related("table").annotate(taken=Count("table__seats")).order_by("-pk"):
        row, policy = note.table, POLICIES[note.table.kind]
        is_free = policy.listed and row.status == Status.WAITING and note.taken < row.players
        place = Place(row.address, policy.queued, 0, False, Happening(note.what), is_free)
        places[str(note.guest_id)].append(place)
    return {
        guest_id: sorted(each, key=lambda place: (not place.called, not place.lost_by))
        for guest_id, each in places.items()
    }


def besides(places: list[Place], address: str) -> list[Place]:
    """Those at other tables. A table's own page keeps its seat, and tells of its loss."""
    return [place for place in places if place.address != address]


def keep_seats(seat_ids: Collection[int], lease: timedelta = PAGE_LEASE) -> None:
    """Record that the owner of these seats has opened another page."""
    for seat_id in seat_ids:
        presence.leave(seat_id)
        presence.mark_elsewhere([seat_id], lease)


def dismiss_lost(guest_id: str) -> None:
    """Stop telling a guest of the places that they have lost."""
    Note.objects.filter(guest=guest_id, unread=True).update(unread=False)
