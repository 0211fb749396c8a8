"""A room's talk, kept so that it can be read back, and how far each member has read it.

Saying or reading a line is no change to the table: it takes the table's lock, in a transaction of
its own, and leaves the revision alone.
"""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Max, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.guests.identity import lock_guests
from games.guests.models import Guest
from games.guests.names import Someone
from games.refusals import NotSeated
from games.tables.models import TableRow
from games.tables.service import lock_tables

from .members import is_member
from .models import Bookmark, Line

MOST_KEPT = 50  # for each room
KEPT_FOR = timedelta(days=7)

Summary = tuple[int, int]  # how many lines a room has, and the id of its last
SILENCE: Summary = (0, 0)


class Said(NamedTuple):
    """A stored `Line`."""

    id: int
    who: Someone
    phrase: str
    text: str
    at: datetime


@transaction.atomic
def add(table_id: int, guest_id: str, *, phrase: str = "", text: str = "", key: str = "") -> bool:
    """Keep a member's line, and return whether it is new. One with a `key` is kept only once."""
    _lock_as_member(table_id, guest_id)
    lines = Line.objects.filter(table=table_id)
    if key and lines.filter(guest=guest_id, key=key, phrase=phrase, text=text).exists():
        return False
    Line.objects.create(table_id=table_id, guest_id=guest_id, phrase=phrase, text=text, key=key)
    lines.exclude(
        pk__in=list(lines.order_by("-pk").values_list("pk", flat=True)[:MOST_KEPT])
    ).delete()
    return True


@transaction.atomic
def mark_read(table_id: int, guest_id: str, line_id: int) -> None:
    """Record that a member has read as far as that line."""
    _lock_as_member(table_id, guest_id)
    seen = Line.objects.filter(table=table_id, pk__lte=line_id).aggregate(last=Max("pk"))["last"]
    if seen and seen > read_to(table_id, guest_id):
        Bookmark.objects.update_or_create(
            table_id=table_id, guest_id=guest_id, defaults={"read_to": seen}
        )


def _lock_as_member(table_id: int, guest_id: str) -> None:
    """The caller's table may be from just before the guest was put out or forgotten."""
    lock_guests(Guest.objects.filter(pk=guest_id))
    lock_tables(TableRow.objects.filter(pk=table_id))
    if not is_member(table_id, guest_id):
        raise NotSeated


def of_room(table_id: int) -> tuple[Said, ...]:
    """Oldest first."""
    columns = ("pk", "guest", "guest__alias", "guest__name", "phrase", "text", "said_at")
    rows = _kept().filter(table=table_id).order_by("pk").values_list(*columns)
    return tuple(
        Said(pk, Someone(guest_id=guest_id, alias=alias, name=name), phrase, text, at)
        for pk, guest_id, alias, name, phrase, text, at in rows
    )


def read_to(table_id: int, guest_id: str) -> int:
    """The id of the last line that the guest has read, or 0."""
    bookmark = Bookmark.objects.filter(table=table_id, guest=guest_id)
    return bookmark.values_list("read_to", flat=True).first() or 0


def unread_counts(table_ids: Collection[int], guest: Guest) -> dict[int, int]:
    """By table. A guest who has muted the others has nothing to read."""
    if not (table_ids and guest.table_talk):
        return {}
    bookmark = Bookmark.objects.filter(table=OuterRef("table"), guest=guest.pk).values("read_to")
    unread = _kept().filter(table__in=table_ids, pk__gt=Coalesce(Subquery(bookmark), 0))
    return dict(unread.exclude(guest=guest.pk).values_list("table").annotate(Count("pk")))


def summaries(table_ids: Collection[int]) -> dict[int, Summary]:
    """A cheap way to tell whether each room's talk has changed. A silent room is left out."""
    rows = _kept().filter(table__in=table_ids).values_list("table")
    return {table: (count, last) for table, count, last in rows.annotate(Count("pk"), Max("pk"))}


def summary_of(lines: Sequence[Said]) -> Summary:
    return (len(lines), lines[-1].id) if lines else SILENCE


@transaction.atomic
def remove_old(most_rooms: int) -> None:
    old = Line.objects.filter(said_at__lt=timezone.now() - KEPT_FOR)
    rooms = list(old.values_list("table", flat=True).distinct()[:most_rooms])
    old.filter(table__in=lock_tables(TableRow.objects.filter(pk__in=rooms))).delete()


def _kept() -> QuerySet[Line]:
    return Line.objects.filter(said_at__gte=timezone.now() - KEPT_FOR)
