"""The deals of the day: the way in, and the result."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.computer.skill import skill_of
from games.guests import streaks, tallies
from games.guests.identity import guest_of
from games.practice.daily.deals import today
from games.practice.daily.results import Day, compare, day_of
from lobby.seats import new_tables

from .opening import count_opening


@require_http_methods(["GET", "HEAD", "POST"])
def daily(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)
    if request.method == "POST":
        count_opening(request)
        table = new_tables.play_daily(guest=guest)
        return redirect("table", table.address) if table else redirect("daily")
    day = today()
    tallies.catch_up(guest)
    context = {
        "today": _result(day_of(guest.pk, day)),
        "yesterday": _result(day_of(guest.pk, day - timedelta(days=1))),
        "streak": streaks.streak_on(guest, day),
        "link": request.build_absolute_uri(request.path),
    }
    return render(request, "daily/page.html", context)


def _result(day: Day) -> dict[str, Any]:
    for row in day.finished:
        skill_of(row)
    return {"day": day, "skill": compare(day)}
