"""Opening a table, and waiting at one."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games.conquian import HouseRules
from games.guests.identity import guest_of, remember
from games.models import Level, Status
from games.refusals import NotSeated, Refusal, TooMany, checked
from games.runtime.throttle import Throttle
from games.tables import services
from games.tables.snapshot import Snapshot
from games.views.table import attend, frame, table_or_404, table_page
from lobby import seating
from lobby.forms import LevelForm, TableForm
from lobby.invitations import link_to
from lobby.models import Invitation
from lobby.sharing import shareable

from .home import levels_for

OFFER_COMPUTER_AFTER = 15  # seconds of looking for a stranger

# A guest costs nothing to make, so the limit on one guest's tables is not enough.
_openings = Throttle(burst=600, per_second=1)
# Codes are few, and each is held for days. Past this an address's tables get only a link.
_codes = Throttle(burst=600, per_second=1 / 600)


def _count_opening(request: HttpRequest) -> None:
    if not _openings.allows(request.META.get("REMOTE_ADDR")):
        raise TooMany(_("Too many tables have been opened from your network. Wait a minute."))


def _choices(request: HttpRequest) -> tuple[HouseRules, str]:
    """The house rules and level on the form, which are kept for next time. Others' are plain."""
    guest = guest_of(request)
    if "hand_size" not in request.POST:
        return HouseRules(), Level.EASY
    choices = checked(TableForm(request.POST))
    remember(guest, **choices)
    level = choices.pop("level")
    return HouseRules(**choices), level


@require_POST
def play_computer(request: HttpRequest) -> HttpResponse:
    _count_opening(request)
    rules, level = _choices(request)
    table = seating.face_computer(guest=guest_of(request), rules=rules, level=level)
    return redirect("table", table.address)


@require_POST
def host(request: HttpRequest, listed: bool = False) -> HttpResponse:
    _count_opening(request)
    table = seating.host(
        guest=guest_of(request),
        rules=_choices(request)[0],
        listed=listed,
        with_code=_codes.allows(request.META.get("REMOTE_ADDR")),
    )
    return redirect("table", table.address)


@require_POST
def find_match(request: HttpRequest) -> HttpResponse:
    _count_opening(request)
    return redirect("table", seating.find_match(guest=guest_of(request)).address)


@require_POST
def lesson(request: HttpRequest) -> HttpResponse:
    _count_opening(request)
    return redirect("table", seating.start_lesson(guest=guest_of(request)).address)


@require_http_methods(["GET", "HEAD", "POST"])
def table(request: HttpRequest, address: str) -> HttpResponse:
    table, guest = table_or_404(address), guest_of(request)
    if table.status != Status.WAITING:
        return table_page(request, table)
    attend(table, guest)
    context = frame(table, guest)
    context.update(version=table.revision, kind=table.kind, host=table.players[0].alias)
    if context["seated"]:
        waited = (timezone.now() - table.active_at).total_seconds()
        context.update(
            levels=levels_for(guest), offer_in=round(max(0, OFFER_COMPUTER_AFTER - waited))
        )
        if invitation := Invitation.objects.filter(table=table.id).first():
            context.update(shareable(request, link_to(invitation)), code=invitation.code)
    return render(request, "lobby/waiting.html", context)


def _my_table(request: HttpRequest, address: str) -> Snapshot:
    table = table_or_404(address)
    if not table.player_for(guest_of(request).pk):
        raise NotSeated
    return table


@require_POST
def cancel(request: HttpRequest, address: str) -> HttpResponse:
    table = _my_table(request, address)
    try:
        services.cancel(table=table)
    except Refusal:  # someone sat down first, and is waiting at the table
        return redirect("table", address)
    return redirect("home")


@require_POST
def seat_computer(request: HttpRequest, address: str) -> HttpResponse:
    table, choice = _my_table(request, address), checked(LevelForm(request.POST))
    remember(guest_of(request), **choice)
    with suppress(Refusal):  # a person sat down first, as the table will show
        services.seat_computer(table=table, **choice)
    return redirect("table", address)
