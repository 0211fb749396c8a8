"""My record, and being forgotten."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.board import chart
from games.computer import mistakes
from games.computer.skill import skill_of
from games.guests import progress, records, sign_in, streaks
from games.guests.identity import COOKIE, guest_of, new_token
from games.guests.tallies import PEOPLE
from games.models import Guest, Participant
from games.practice.daily.deals import today
from games.practice.puzzles import count_solved
from games.tables import forgetting

from .preferences import drawn_preferences

HANDS_A_PAGE = 15
FRIENDS_A_PAGE = 8
REVIEWED_AT_ONCE = 3  # the latest hands do not wait for the background to reach them


@require_safe
def my_record(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)
    totals, hands = records.records(guest), _hands(guest, None)
    for row, _opponents in hands["rows"][:REVIEWED_AT_ONCE]:
        skill_of(row)
    judged = progress.judged_hands(guest)
    hands_needed = progress.FEWEST - len(judged)
    context = {
        "guest": guest,
        "chart": chart.draw(progress.over_time(judged)) if hands_needed <= 0 else None,
        "hands_needed": hands_needed,
        "judged": judged,
        "streak": streaks.streak_on(guest, today()),
        "solved": count_solved(guest),
        "people": totals[PEOPLE],
        "levels": records.by_level(totals),
        "mistakes": mistakes.costliest(judged),
        "friends": _friends(guest, None),
        "hands": hands,
        "preferences": drawn_preferences(guest),
    }
    return render(request, "me/page.html", context)


@require_safe
def my_hands(request: HttpRequest) -> HttpResponse:
    hands = _hands(guest_of(request), request.GET.get("page"))
    return render(request, "me/more.html", {"hands": hands})


@require_safe
def my_friends(request: HttpRequest) -> HttpResponse:
    friends = _friends(guest_of(request), request.GET.get("page"))
    return render(request, "me/more.html", {"friends": friends})


def _hands(guest: Guest, number: str | None) -> dict[str, Any]:
    # The totals say how many there are, which spares counting them.
    page = Paginator(range(records.hands_played(guest)), HANDS_A_PAGE).get_page(number)
    # Skipping to a late page reads only the index.
    ids = records.recorded(guest).values("pk")[max(page.start_index() - 1, 0) : page.end_index()]
    on_page = Participant.objects.filter(pk__in=ids).select_related("hand")
    rows = list(on_page.order_by("-ended_at", "-pk"))
    names = records.played_against(guest, [row.hand for row in rows])
    return {"page": page, "rows": [(row, names[row.hand_id]) for row in rows]}


def _friends(guest: Guest, number: str | None) -> dict[str, Any]:
    page = Paginator(records.friends(guest), FRIENDS_A_PAGE).get_page(number)
    return {"page": page, "rows": [records.Friend.of(tally) for tally in page]}


@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)
    with transaction.atomic():
        sign_in.rename_other_browsers(guest, request.COOKIES[COOKIE])
        forgetting.forget(guest=guest)
    request.COOKIES[COOKIE] = new_token()  # which the middleware then sets
    messages.success(request, _("Done: we have forgotten you. You are now a new guest."))
    return redirect("me")
