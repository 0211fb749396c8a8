"""`manita stats`: who played on each of the last 30 days, by the site's calendar."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from django.db.models import Case, Count, Sum, When

from games.days import ZONE, today
from games.policies import Kind
from games.tables.models import Ending, HandRow, Participant, Result
from lobby.strangers.models import SearchCount
from lobby.strangers.searches import DAYS_KEPT
from lobby.tournaments.models import Pairing

KINDS = {
    Kind.COMPUTER: "computer",
    Kind.PRIVATE: "private",
    Kind.NAMELESS: "private",
    Kind.LISTED: "open",
    Kind.TOURNAMENT: "tournament",
    Kind.DAILY: "daily",
    Kind.LESSON: "lesson",
    Kind.RETRY: "retry",
}
LEGEND = """\
Days are Mexico City's. Players finished a hand that day: their first (new), or not (returning).
The total counts each person once in each of those columns. Tournaments are those that began.
Searches are for a stranger, and "found" counts those that were dealt a hand with one."""

Figures = dict[str, Any]


def read() -> Figures:
    """A row for each day, oldest first, and the total."""
    days = [today() - timedelta(back) for back in reversed(range(DAYS_KEPT))]
    players, hands, others = _players(days), _hands(days), _others(days)
    seen, everyone, new, returning = players[-1], set[str](), set[str](), set[str]()
    rows = []
    for number, day in enumerate(days):
        people = players[number]
        first, back = people - seen, people & seen
        rows.append({"day": str(day), **_row(people, first, back, hands[number], others[number])})
        seen |= people
        everyone |= people
        new |= first
        returning |= back
    sums = (sum(counts.values(), Counter[str]()) for counts in (hands, others))
    return {"days": rows, "total": _row(everyone, new, returning, *sums)}


def _row(
    players: set[str], new: set[str], returning: set[str], hands: Counter[str], others: Counter[str]
) -> Figures:
    return {
        "players": len(players),
        "new": len(new),
        "returning": len(returning),
        "hands": hands.total(),
        "hands_by_kind": {kind: hands[kind] for kind in KINDS.values()},
        **{name: others[name] for name in ("tournaments", "searches", "found")},
    }


def _day_number(column: str, days: Sequence[date]) -> Case:
    """Which of the days a time falls in, or -1 for any earlier.

    TruncDate would say the same, but on SQLite it calls Python for every row.
    """
    later = ({f"{column}__lt": datetime.combine(day, time(), ZONE)} for day in days)
    cases = (When(**before, then=number - 1) for number, before in enumerate(later))
    return Case(*cases, default=len(days) - 1)


def _players(days: Sequence[date]) -> dict[int, set[str]]:
    """Someone who was away when a hand ended did not finish it."""
    finished = Participant.objects.filter(
        guest__isnull=False, hand__ended_at__isnull=False
    ).exclude(result=Result.ABANDONED)
    players = defaultdict[int, set[str]](set)
    for number, guest in finished.values_list(_day_number("hand__ended_at", days), "guest"):
        players[number].add(guest)
    return players


def _hands(days: Sequence[date]) -> dict[int, Counter[str]]:
    since = datetime.combine(days[0], time(), ZONE)
    finished = HandRow.objects.filter(ended_at__gte=since).exclude(ending=Ending.ABANDONED)
    by_day = finished.annotate(number_of_day=_day_number("ended_at", days))
    hands = defaultdict[int, Counter[str]](Counter)
    for number, kind, count in by_day.values_list("number_of_day", "kind").annotate(Count("pk")):
        hands[number][KINDS[kind]] += count
    return hands


def _others(days: Sequence[date]) -> dict[int, Counter[str]]:
    counts = defaultdict[int, Counter[str]](Counter)
    since = datetime.combine(days[0], time(), ZONE)
    first_tables = Pairing.objects.filter(round=1, number=1, table__created_at__gte=since)
    for (number,) in first_tables.values_list(_day_number("table__created_at", days)):
        counts[number]["tournaments"] += 1
    searches = SearchCount.objects.filter(day__in=days).values_list("day")
    for day, begun, found in searches.annotate(Sum("begun"), Sum("found")):
        counts[days.index(day)].update(searches=begun, found=found)
    return counts


def as_table(figures: Figures) -> str:
    rows = [_flat(row) for row in (*figures["days"], {"day": "total", **figures["total"]})]
    lines = [list(rows[0]), *([str(cell) for cell in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join([*(" ".join(map(str.rjust, line, widths)) for line in lines), "", LEGEND])


def _flat(row: Figures) -> Figures:
    flat = Figures()
    for name, value in row.items():
        flat |= value if isinstance(value, dict) else {name: value}
    return flat
