"""An invitation, as its sender and its reader see it.

Only a POST ever takes a seat, because chat apps fetch links unasked.
"""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games import limits, links
from games.conquian import HouseRules
from games.guests.identity import guest_of
from games.guests.names import Someone
from games.house_rules import as_form_data
from games.records.naming import NameForm
from games.refusals import Refusal
from games.tables import joining
from games.tables.models import WAITING, Stage
from games.tables.reading import table_or_404
from games.tables.table import Table
from lobby.handovers.room import arrive
from lobby.tournaments import views

from . import invitations
from .codes import read_code
from .models import Invitation


def _check_may_come(table: Table, guest_id: str) -> None:
    if table.stage == Stage.CANCELLED:
        raise links.Retired(_("The host has closed that table."))
    if table.member(guest_id):
        return
    if table.stage == Stage.CLOSED:
        raise links.Retired(_("This table has closed."))
    if not table.policy.friends and table.stage not in WAITING:
        raise Refusal(_("Someone else has already taken that seat."))


def turn_away(request: HttpRequest, refusal: Refusal, typed: str = "") -> HttpResponse:
    """Say why, keep what was typed, and offer the other ways to play."""
    context = {"refusal": str(refusal), "typed": typed}
    return render(request, "lobby/turned_away.html", context, status=refusal.status)


def tell_of_new_rules(request: HttpRequest, table: Table, shown: str | None) -> None:
    """Tell someone who has just sat down if the rules are not those that their page showed."""
    if shown not in (None, as_form_data(table.rules, table.target)):
        context = {"rules": table.rules, "target": table.target}
        summary = render_to_string("parts/rules_summary.html", context).strip()
        said = _("The rules changed before you sat down. They are now: %(rules)s.")
        messages.info(request, said % {"rules": summary})


@require_POST
def enter_code(request: HttpRequest) -> HttpResponse:
    guest, typed = guest_of(request), request.POST.get("code", "")
    # An app on the home screen has nowhere else to paste a private link.
    if private := links.find(typed, links.PRIVATE):
        return redirect(private.path)
    if not (name := NameForm.of(guest, request.POST)).is_valid():
        return turn_away(request, Refusal(name.why_refused), typed)
    name.save(guest)
    code, key = read_code(typed)
    page = links.Link(links.INVITATION, code, key).path
    try:
        table = invitations.follow(invitations.find(request, code, key), key, guest.pk)
        if not isinstance(table, Table):
            return redirect(page)
        _check_may_come(table, guest.pk)
        if not table.member(guest.pk):
            # The invitation comes first if it must ask a name, or tell of house rules or no seat.
            asks_name = table.policy.own_names and not guest.name
            if asks_name or table.rules != HouseRules() or table.target or not table.free_positions:
                return redirect(page)
            joined = arrive(guest=guest, table=table)
            tell_of_new_rules(request, joined, as_form_data(table.rules, table.target))
    except Refusal as refusal:
        return turn_away(request, refusal, typed)
    return redirect("table", table.slug)


@require_http_methods(["GET", "HEAD", "POST"])
def invitation_page(request: HttpRequest, code: str) -> HttpResponse:
    key = links.read_key(request.GET.get("k", ""))
    try:
        found = invitations.find(request, read_code(code)[0], key)
        place = invitations.follow(found, key, guest_of(request).pk)
        if isinstance(place, Table):
            return _table_invitation(request, place)
        return views.invitation(request, place)
    except Refusal as refusal:
        return turn_away(request, refusal, code)


def _table_invitation(request: HttpRequest, table: Table) -> HttpResponse:
    guest = guest_of(request)
    form = NameForm.of(guest, request.POST if request.method == "POST" else None)
    _check_may_come(table, guest.pk)
    if table.player_for(guest.pk) or (table.member(guest.pk) and not form.is_bound):
        return redirect("table", table.slug)
    if form.is_valid():
        form.save(guest)
        table = arrive(guest=guest, table=table)
        if table.player_for(guest.pk):
            tell_of_new_rules(request, table, request.POST.get("rules"))
        return redirect("table", table.slug)
    joining.check_not_banned(table, guest.pk)
    host = table.member(table.host_id or "") or next(iter(table.people), Someone())
    context = {
        "table": table,
        "host": host.called(table.kind, among_friends=True),
        "host_portrait": host.pictured(table.kind, among_friends=True),
        "rules": table.rules,
        "target": table.target,
        "rules_shown": as_form_data(table.rules, table.target),
        "name_form": form,
    }
    return render(request, "lobby/invitation.html", context, status=400 if form.errors else 200)


def invitation_context(request: HttpRequest, table: Table) -> dict[str, Any]:
    """A waiting room offers its invitation, and a room does so for as long as it is open."""
    is_waiting = table.stage in WAITING
    in_use = table.policy.friends and table.stage in (Stage.PLAYING, Stage.BETWEEN_HANDS)
    if not ((is_waiting or in_use) and table.member(guest_of(request).pk)):
        return {}
    invitation = Invitation.objects.filter(table=table.id).first()
    return invitations.offer(request, invitation) if invitation else {}


@require_POST
def new_link(request: HttpRequest, slug: str) -> HttpResponse:
    invitations.renew(
        table=table_or_404(slug),
        guest_id=guest_of(request).pk,
        key=request.POST.get("key", ""),
        with_code=limits.CODES_AN_IP.allows(request.META["REMOTE_ADDR"]),
    )
    return redirect(reverse("table", args=[slug]) + "?room#invite")
