"""The home page, and the guest's name on it."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from games.conquian import HAND_SIZES
from games.guests.aliases import draw_alias
from games.guests.identity import guest_of
from games.models import Guest, Level, Seat, Table
from games.tables import services
from games.tables.records import Record, opponents, records, unfinished_seats
from games.views.preferences import go_back
from lobby.forms import NameForm
from lobby.listing import read_listing


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return home_page(request)


def home_page(request: HttpRequest, status: int = 200, **extra: object) -> HttpResponse:
    guest = guest_of(request)
    context = {
        "guest": guest,
        "levels": levels_for(guest),
        "hand_sizes": HAND_SIZES,
        "my_tables": _my_tables(guest),
        "first_visit": not Seat.objects.filter(guest=guest.pk).exists(),
        "listing": read_listing().render(guest.pk),
        "name": guest.name,
        **extra,
    }
    return render(request, "lobby/home.html", context, status=status)


def levels_for(guest: Guest) -> list[tuple[Level, Record]]:
    """Each level, with the guest's record against it."""
    totals = records(guest)
    return [(level, totals[level]) for level in Level]


def _my_tables(guest: Guest) -> list[tuple[Table, str]]:
    seats = unfinished_seats(guest).select_related("table").order_by("-table__active_at")
    tables = [seat.table for seat in seats]
    names = opponents(guest, tables)
    return [(table, names.get(table.pk, "")) for table in tables]


@require_POST
def rename(request: HttpRequest) -> HttpResponse:
    guest, form = guest_of(request), NameForm(request.POST)
    if "draw" in request.POST:
        services.rename(guest=guest, alias=_another_alias(guest))
    elif form.is_valid():
        services.rename(guest=guest, name=form.cleaned_data["name"])
    else:
        typed = request.POST.get("name", "")
        return home_page(request, 400, name=typed, name_error=form.errors["name"][0])
    return go_back(request)


def _another_alias(guest: Guest) -> str:
    while (alias := draw_alias(secrets.SystemRandom())) == guest.alias:
        continue
    return alias
