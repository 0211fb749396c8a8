"""My hands, and being forgotten."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.guests.identity import COOKIE, guest_of, new_token
from games.models import Level
from games.tables import services
from games.tables.records import PEOPLE, finished_hands, opponents, records

RECENT = 30


@require_safe
def my_hands(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)
    hands = list(finished_hands(guest).select_related("table").order_by("-ended_at")[:RECENT])
    names, totals = opponents(guest, [hand.table for hand in hands]), records(guest)
    context = {
        "guest": guest,
        "hands": [(hand, names[hand.table_id]) for hand in hands],
        "people": totals[PEOPLE],
        "levels": [(level, totals[level]) for level in Level],
        "forgotten": "forgotten" in request.GET,
    }
    return render(request, "me.html", context)


@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    services.forget(guest=guest_of(request))
    request.COOKIES[COOKIE] = new_token()  # which the middleware then sets
    return redirect(reverse("me") + "?forgotten")
