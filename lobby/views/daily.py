"""The deals of the day: the way in, and the result."""

from datetime import timedelta
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.computer.skill import skill_of
from games.guests import streaks, tallies
from games.guests.identity import guest_of
from games.models import Guest
from games.practice.daily.deals import NUMBERS, ZONE, next_day_begins, today
from games.practice.daily.results import Comparison, Day, compare, day_of
from lobby.seats import new_tables

from .opening import count_opening, go_to_new_table


class DayShown(NamedTuple):
    day: Day
    skill: Comparison | None
    streak: int  # as it stood on that day
    is_today: bool
    may_share: bool


@require_http_methods(["GET", "HEAD", "POST"])
def daily(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)
    if request.method == "POST":
        count_opening(request)
        return _play(request, guest)
    tallies.catch_up(guest)
    context = {
        "days": _days(guest),
        "day_turns": next_day_begins(),
        "link": request.build_absolute_uri(request.path),
    }
    return render(request, "daily/page.html", context)


def _play(request: HttpRequest, guest: Guest) -> HttpResponse:
    if (table := new_tables.play_daily(guest=guest)) is None:
        return redirect("daily")
    if table.deal and table.deal.daily and table.deal.daily.number == min(NUMBERS):
        said = _(
            "This is the first of today's three deals. You play each only once, with no hints."
        )
        messages.info(request, said)
    return go_to_new_table(request, table.address)


def _days(guest: Guest) -> list[DayShown]:
    """Today, and yesterday if it was played. Only the later of two whole days can be shared."""
    now, before = (day_of(guest.pk, today() - timedelta(days=ago)) for ago in (0, 1))
    days = [_shown(guest, now, is_today=True, may_share=now.next_number is None)]
    if before.played:
        may_share = before.next_number is None and now.next_number is not None
        # Whoever finishes a deal just after midnight has come to see that day's result.
        ends = (row.hand.ended_at for row in before.finished if row.hand.ended_at)
        ran_late = not now.played and any(end.astimezone(ZONE).date() == now.date for end in ends)
        days.insert(
            0 if ran_late else 1, _shown(guest, before, is_today=False, may_share=may_share)
        )
    return days


def _shown(guest: Guest, day: Day, *, is_today: bool, may_share: bool) -> DayShown:
    for row in day.finished:
        skill_of(row)
    return DayShown(day, compare(day), streaks.streak_on(guest, day.date), is_today, may_share)
