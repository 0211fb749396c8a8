"""A guest's tables and results."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Case, Count, F, OuterRef, QuerySet, Subquery, Value, When

from games.models import Ending, Guest, Hand, Kind, Level, Seat, Status, Table
from games.tables.snapshot import Player

PEOPLE = ""  # the level of an opponent who is a person


class Record(NamedTuple):
    won: int
    drawn: int
    lost: int


def finished_hands(guest: Guest) -> QuerySet[Hand]:
    """Each with its `result` for this guest, and the opponent's `level`. Lessons do not count."""
    computer = Seat.objects.filter(table=OuterRef("table")).order_by("-level").values("level")
    return (
        Hand.objects.filter(table__seats__guest=guest.pk)
        .annotate(
            level=Subquery(computer[:1]),
            result=Case(
                When(ending=Ending.ABANDONED, then=Value("abandoned")),
                When(winner=None, then=Value("drawn")),
                When(winner=F("table__seats__position"), then=Value("won")),
                default=Value("lost"),
            ),
        )
        .exclude(ending="")
        .exclude(table__kind=Kind.LESSON)
    )


def records(guest: Guest) -> dict[str, Record]:
    """Totals against PEOPLE and against each level."""
    rows = finished_hands(guest).values_list("level", "result").annotate(Count("pk"))  # type: ignore[misc]
    counts = Counter({(level, result): count for level, result, count in rows})
    return {
        level: Record(*(counts[level, result] for result in Record._fields))
        for level in (PEOPLE, *Level.values)
    }


def unfinished_seats(guest: Guest) -> QuerySet[Seat]:
    seats = Seat.objects.filter(guest=guest.pk)
    return seats.filter(table__status__in=[Status.WAITING, Status.PLAYING])


def opponents(guest: Guest, tables: Sequence[Table]) -> dict[int, str]:
    """Who sits across from the guest, by table, as the guest would call them."""
    kinds = {table.pk: table.kind for table in tables}
    names = {}
    for seat in (
        Seat.objects.filter(table__in=kinds).exclude(guest=guest.pk).select_related("guest")
    ):
        name = Player.at(seat).called(kinds[seat.table_id], among_friends=True)
        names[seat.table_id] = f"{name} · {seat.get_level_display()}" if seat.level else name
    return names
