"""A guest's tables and results."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Case, Count, F, OuterRef, QuerySet, Subquery, When

from games.models import Guest, Hand, Level, Participant, Seat, Status, Table

from .names import Someone, particulars, told_apart

PEOPLE = ""  # the level of an opponent who is a person


class Record(NamedTuple):
    won: int
    drawn: int
    lost: int


def finished_hands(guest: Guest) -> QuerySet[Hand]:
    """Each with its `result` for this guest, and the `level` that it was played against.

    That is PEOPLE if any other person played, and otherwise the strongest computer's.
    """
    levels = (PEOPLE, Level.HARD, Level.MEDIUM, Level.EASY)
    rank = Case(*(When(level=level, then=index) for index, level in enumerate(levels)))
    others = Participant.objects.filter(hand=OuterRef("pk")).exclude(guest=guest.pk).order_by(rank)
    return (
        Hand.objects.filter(participants__guest=guest.pk, stacked=False)
        .annotate(level=Subquery(others.values("level")[:1]), result=F("participants__result"))
        .exclude(ending="")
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
    """Who else sits at each table, as the guest would call them."""
    kinds = {table.pk: table.kind for table in tables}
    seats = Seat.objects.filter(table__in=kinds).exclude(guest=guest.pk).select_related("guest")
    return _named([(seat.table_id, seat) for seat in seats.order_by("position")], kinds)


def played_against(guest: Guest, hands: Sequence[Hand]) -> dict[int, str]:
    """Who else played each hand."""
    kinds = {hand.pk: hand.table.kind for hand in hands}
    rows = (
        Participant.objects.filter(hand__in=kinds).exclude(guest=guest.pk).select_related("guest")
    )
    return _named([(row.hand_id, row) for row in rows.order_by("position")], kinds)


def _named(rows: Sequence[tuple[int, Seat | Participant]], kinds: dict[int, str]) -> dict[int, str]:
    names = defaultdict(list)
    for key, row in rows:
        someone = Someone(level=row.level, **particulars(row.guest))
        name = someone.called(kinds[key], among_friends=True)
        names[key].append(someone.labelled(name))
    return {key: ", ".join(told_apart(each)) for key, each in names.items()}
