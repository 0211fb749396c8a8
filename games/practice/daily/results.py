"""How a guest has done with one day's deals, and how the others have."""

from datetime import date, datetime, time
from statistics import fmean
from typing import Any, NamedTuple

from django.db.models import Avg
from django.dispatch import receiver

from games.guests.tallies import rows_of
from games.models import Kind, Participant, Result
from games.tables import events
from games.tables.snapshot import Snapshot

from .deals import NUMBERS, ZONE


class Day(NamedTuple):
    date: date
    played: dict[int, Participant]  # by the deal's number, finished or not

    @property
    def deals(self) -> list[tuple[int, Participant | None]]:
        return [(number, self.played.get(number)) for number in NUMBERS]

    @property
    def finished(self) -> list[Participant]:
        return [row for row in self.played.values() if row.result]

    @property
    def wins(self) -> int:
        return sum(row.result == Result.WON for row in self.finished)

    @property
    def judged(self) -> list[Participant]:
        """Those that were played to their end, once the coach has been through them."""
        return [row for row in self.finished if row.skill is not None]

    @property
    def given_up(self) -> float | None:
        """The mean of all the day's deals. None if any was resigned, which would flatter it."""
        scores = [row.skill or 0.0 for row in self.judged]
        return fmean(scores) if len(scores) == len(NUMBERS) else None

    @property
    def next_number(self) -> int | None:
        return next((number for number, row in self.deals if not (row and row.result)), None)

    @property
    def in_play(self) -> Participant | None:
        return next((row for row in self.played.values() if not row.result), None)


class Comparison(NamedTuple):
    """The mean score given up in a hand by the guest and by the others, over the same deals."""

    mine: float
    others: float | None
    players: int  # how many others
    deals: int


def day_of(guest_id: str, day: date) -> Day:
    """The guest's hands in that day's deals.

    A guest who has merged two browsers may have played a deal twice. The first attempt is used.
    """
    since = rows_of(guest_id, counted=True).filter(
        ended_at__gte=datetime.combine(day, time(), ZONE)
    )
    recent = since.values("pk").union(rows_of(guest_id, counted=False).values("pk"))
    rows = Participant.objects.filter(pk__in=recent, hand__daily__day=day).order_by("-pk")
    played = rows.select_related("hand__daily", "hand__table")
    return Day(day, {row.hand.daily.number: row for row in played if row.hand.daily})


@receiver(events.hand_ended, sender=Kind.DAILY)
def record_day(table: Snapshot, **_rest: Any) -> None:
    """Mark the guest's row with its day, so that a week can be read without the years before it."""
    if table.deal and table.deal.daily:
        Participant.objects.filter(hand=table.deal.id, level="").update(day=table.deal.daily.day)


def compare(day: Day) -> Comparison | None:
    """Compare the guest's skill with the others'. None until one of their hands is judged."""
    if not (judged := day.judged):
        return None
    mine = {row.hand.daily_id: row.skill or 0.0 for row in judged}
    others = Participant.objects.filter(
        hand__daily__in=mine, guest__isnull=False, skill__isnull=False
    ).exclude(guest=judged[0].guest_id)
    theirs = dict(others.values_list("hand__daily").annotate(Avg("skill")))
    if not theirs:
        return Comparison(fmean(mine.values()), None, 0, len(mine))
    players = others.values("guest").distinct().count()
    in_common = [mine[daily] for daily in theirs]
    return Comparison(fmean(in_common), fmean(theirs.values()), players, len(in_common))
