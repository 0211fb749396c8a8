"""Opening a table."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.guests.identity import guest_of
from games.refusals import TooMany
from games.runtime.throttle import Throttle
from lobby.seats import matching, new_tables, places
from lobby.seats.idempotency import once

from .home import home_page, keep_entries

# A guest costs nothing to make, so the limit on one guest's tables is not enough.
_openings = Throttle(burst=600, per_second=1)
# Codes are few, and each is held for days. Past this an IP address's tables get only a link.
_codes = Throttle(burst=600, per_second=1 / 600)


def count_opening(request: HttpRequest) -> None:
    if not _openings.allows(request.META.get("REMOTE_ADDR")):
        raise TooMany(_("Too many tables have been opened from your network. Wait a minute."))


def may_have_code(request: HttpRequest) -> bool:
    return _codes.allows(request.META.get("REMOTE_ADDR"))


@require_POST
def play_computer(request: HttpRequest) -> HttpResponse:
    count_opening(request)
    if (form := keep_entries(request)) is None:
        return home_page(request)
    level, target = form.cleaned_data["level"], form.cleaned_data["target"]
    face = partial(
        new_tables.face_computer,
        guest=guest_of(request),
        rules=form.rules,
        level=level,
        target=target,
    )
    return redirect("table", once(request, face))


@require_POST
def host(request: HttpRequest, listed: bool = False) -> HttpResponse:
    count_opening(request)
    if (form := keep_entries(request)) is None:
        return home_page(request)
    open_table = partial(
        new_tables.host,
        guest=guest_of(request),
        rules=form.rules,
        target=form.cleaned_data["target"],
        listed=listed,
        with_code=may_have_code(request),
    )
    return redirect("table", once(request, open_table))


@require_POST
def find_match(request: HttpRequest) -> HttpResponse:
    count_opening(request)
    guest = guest_of(request)
    if matching.hand_with_strangers(guest):
        messages.info(request, _("Finish this hand, or resign, before you look for another."))
    places.leave_finished_tables(guest.pk)
    return redirect("table", matching.find_match(guest=guest).address)


@require_POST
def lesson(request: HttpRequest) -> HttpResponse:
    count_opening(request)
    return redirect(
        "table", once(request, partial(new_tables.start_lesson, guest=guest_of(request)))
    )
