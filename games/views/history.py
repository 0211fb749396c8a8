"""My hands, and being forgotten."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.guests.identity import COOKIE, guest_of, new_token
from games.guests.records import PEOPLE, finished_hands, played_against, records
from games.models import Level
from games.tables import closing

from .preferences import PreferencesForm

RECENT = 30


@require_safe
def my_hands(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)
    hands = list(finished_hands(guest).select_related("table").order_by("-ended_at")[:RECENT])
    names, totals = played_against(guest, hands), records(guest)
    context = {
        "guest": guest,
        "hands": [(hand, names[hand.pk]) for hand in hands],
        "people": totals[PEOPLE],
        "levels": [(level, totals[level]) for level in Level],
        "preferences": PreferencesForm(instance=guest),
    }
    return render(request, "me.html", context)


@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    closing.forget(guest=guest_of(request))
    request.COOKIES[COOKIE] = new_token()  # which the middleware then sets
    messages.success(request, _("Done: we have forgotten you. You are now a new guest."))
    return redirect("me")
