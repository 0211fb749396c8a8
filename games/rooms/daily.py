"""How a room's members have done in the day's deals, side by side. No card is any part of it."""

from collections import defaultdict
from datetime import date, timedelta
from statistics import fmean
from typing import NamedTuple

from django.db.models import QuerySet

from games.computer.skill import skill_of
from games.practice.models import NUMBERS
from games.tables.models import Participant, Result
from games.tables.table import Table


class Played(NamedTuple):
    """One finished deal."""

    day: date
    result: str
    given_up: float | None  # None if the coach has not judged it


class Total(NamedTuple):
    deals: int
    wins: int
    judged: int  # a deal that was resigned is not
    given_up: float | None  # the mean of those that are

    @classmethod
    def of(cls, played: list[Played]) -> "Total":
        judged = [each.given_up for each in played if each.given_up is not None]
        wins = sum(each.result == Result.WON for each in played)
        return cls(len(played), wins, len(judged), fmean(judged) if judged else None)

    @property
    def rank(self) -> tuple[bool, int, int, float]:
        """Most wins first, and then the least given up. Resigning a bad deal gains no place."""
        return not self.deals, -self.wins, self.deals - self.judged, self.given_up or 0


class Standing(NamedTuple):
    name: str
    is_me: bool
    today: Total
    week: Total

    @property
    def has_finished(self) -> bool:
        return self.today.deals == len(NUMBERS)


def standings(table: Table, guest_id: str, today: date) -> list[Standing]:
    """The reader, and each member who has finished a deal since Monday."""
    names, week = table.member_names(), defaultdict[str, dict[object, Played]](dict)
    rows = _finished_this_week(table, today)
    columns = ("guest", "day", "hand__daily__number", "result", "skill")
    # Latest first, so that the first attempt stands if two merged browsers played the same deal.
    for member, day, number, result, skill in rows.order_by("-pk").values_list(*columns):
        week[member][day, number] = Played(day, result, skill)
    found = [
        Standing(
            name,
            member == guest_id,
            Total.of([each for each in week[member].values() if each.day == today]),
            Total.of(list(week[member].values())),
        )
        for member, name in names.items()
        if week[member] or member == guest_id
    ]
    return sorted(found, key=lambda standing: (standing.today.rank, standing.week.rank))


def judge_latest(table: Table, today: date) -> None:
    """Have the coach judge a day's worth of the members' deals, if it has not reached them yet."""
    rows = _finished_this_week(table, today)
    for row in rows.filter(reviewed=False).select_related("hand").order_by("-pk")[: len(NUMBERS)]:
        skill_of(row)


def _finished_this_week(table: Table, today: date) -> QuerySet[Participant]:
    monday = today - timedelta(days=today.weekday())
    rows = Participant.objects.filter(guest__in=table.member_names(), day__range=(monday, today))
    return rows.exclude(result="")
