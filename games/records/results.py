"""A guest's tables and results."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from games.guests.models import Guest
from games.guests.names import Someone, fields_of, told_apart, with_characters
from games.house_rules import Level
from games.policies import Kind
from games.tables.models import HandRow, Participant
from games.text.narration import listed

from .models import Tally
from .tallies import PEOPLE, catch_up, rows_of


class Record(NamedTuple):
    won: int
    drawn: int
    lost: int

    @classmethod
    def of(cls, tally: Tally) -> "Record":
        return cls(tally.won, tally.drawn, tally.lost)


class Friend(NamedTuple):
    name: str
    portrait: str
    record: Record  # the guest's, against them

    @classmethod
    def of(cls, tally: Tally) -> "Friend":
        friend = Someone(**fields_of(tally.friend))
        return cls(
            friend.called(Kind.PRIVATE, among_friends=True),
            friend.pictured(Kind.PRIVATE, among_friends=True),
            Record.of(tally),
        )


def records(guest: Guest) -> dict[str, Record]:
    """Totals against PEOPLE and against each level."""
    totals = {tally.level: Record.of(tally) for tally in _tallies(guest).filter(friend=None)}
    return {level: totals.get(level, Record(0, 0, 0)) for level in (PEOPLE, *Level.values)}


def by_level(totals: Mapping[str, Record]) -> list[tuple[Level, Record]]:
    return [(level, totals[level]) for level in Level]


def hands_played(guest: Guest) -> int:
    return sum(_tallies(guest).filter(friend=None).values_list("hands", flat=True))


def friends(guest: Guest) -> QuerySet[Tally]:
    """Everyone who has shared a private table with the guest, most hands first."""
    return _tallies(guest).exclude(friend=None).select_related("friend").order_by("-hands", "pk")


def _tallies(guest: Guest) -> QuerySet[Tally]:
    catch_up(guest)
    return Tally.objects.filter(guest=guest.pk)


def recorded(guest: Guest) -> QuerySet[Participant]:
    """The guest's `Participant` rows that the totals have counted, latest first."""
    rows = rows_of(guest.pk, counted=True).filter(ended_at__isnull=False)
    return rows.order_by("-ended_at", "-pk")


def played_against(guest: Guest, hands: Sequence[HandRow]) -> dict[int, str]:
    """The names of the others who played each hand, by hand id."""
    kinds, others = {hand.pk: hand.kind for hand in hands}, defaultdict(list)
    rows = Participant.objects.filter(hand__in=kinds).exclude(guest=guest.pk)
    for row in rows.select_related("guest").order_by("position"):
        other = Someone(level=row.level, public_name=row.public_name, **fields_of(row.guest))
        others[row.hand_id].append(other)

    def names(group: list[Someone], kind: str) -> Iterator[str]:
        for someone in with_characters(group):
            yield someone.labelled(someone.called(kind, among_friends=True))

    return {pk: listed(told_apart(names(group, kinds[pk]))) for pk, group in others.items()}
