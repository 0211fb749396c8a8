"""A guest's results, counted from their hands whenever they are read."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from django.db.models import Count, Min, QuerySet

from games.guests.models import Guest
from games.guests.names import Someone, fields_of, told_apart, with_characters
from games.house_rules import Level
from games.policies import AMONG_FRIENDS, Kind
from games.tables.models import PEOPLE, HandRow, Participant, Result
from games.text.narration import listed


class Record(NamedTuple):
    won: int
    drawn: int
    lost: int

    @classmethod
    def of(cls, results: Counter[str]) -> "Record":
        return cls(results[Result.WON], results[Result.DRAWN], results[Result.LOST])


class Friend(NamedTuple):
    name: str
    portrait: str
    record: Record  # the guest's, against them

    @classmethod
    def of(cls, row: Guest, results: Counter[str], is_named: bool) -> "Friend":
        friend = Someone(**fields_of(row))
        return cls(
            friend.called(Kind.PRIVATE, among_friends=is_named),
            friend.pictured(Kind.PRIVATE, among_friends=True),
            Record.of(results),
        )


def recorded(guest: Guest) -> QuerySet[Participant]:
    """The guest's rows in the finished hands that count for their record, latest first."""
    rows = Participant.objects.filter(guest=guest.pk, ended_at__isnull=False)
    return rows.order_by("-ended_at", "-pk")


def hands_played(guest: Guest) -> int:
    return recorded(guest).count()


def records(guest: Guest) -> dict[str, Record]:
    """Totals against PEOPLE and against each level."""
    totals = {level: Counter[str]() for level in (PEOPLE, *Level.values)}
    rows = recorded(guest).order_by().values_list("against", "result")
    for level, result, count in rows.annotate(Count("pk")):
        totals[level][result] = count
    return {level: Record.of(results) for level, results in totals.items()}


def by_level(totals: Mapping[str, Record]) -> list[tuple[Level, Record]]:
    return [(level, totals[level]) for level in Level]


def friends(guest: Guest) -> list[Friend]:
    """Everyone who has shared a private table with the guest: most hands first, then the oldest."""
    in_rooms = recorded(guest).filter(against=PEOPLE, hand__kind__in=AMONG_FRIENDS)
    theirs = "hand__participants__guest", "hand__participants__result"
    rows = in_rooms.values_list(*theirs, "result", "hand__kind")
    counts = rows.annotate(count=Count("pk"), first=Min("hand__participants")).order_by("first")
    against = defaultdict[str, Counter[str]](Counter)
    named = set[str]()  # those who shared a room that still shows names
    for friend, their_result, mine, kind, count, _first in counts:
        if kind == Kind.PRIVATE:
            named.add(friend)
        a_third_won = mine == Result.LOST and their_result != Result.WON
        against[friend][Result.DRAWN if a_third_won else mine] += count
    others = Guest.objects.exclude(pk=guest.pk).in_bulk(against)
    ranked = sorted(against, key=lambda friend: -against[friend].total())
    return [Friend.of(others[pk], against[pk], pk in named) for pk in ranked if pk in others]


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
