"""Taking a seat at someone's table. Only a POST ever takes one: chat apps fetch links unasked."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games.conquian import HouseRules
from games.guests.identity import guest_of
from games.guests.names import Someone
from games.models import Status
from games.refusals import Refusal
from games.tables import bans
from games.tables.snapshot import Snapshot
from games.text.rules import as_form_data
from games.views.table import table_or_404
from lobby.forms.names import NameForm
from lobby.links import invitations
from lobby.links.codes import read_code, read_key, read_private_key
from lobby.models import Invitation
from lobby.seats import sitting
from lobby.tournaments.pages import views as tournaments


def _find(request: HttpRequest, code: str, key: str) -> Invitation:
    guest_id, ip = guest_of(request).pk, request.META.get("REMOTE_ADDR", "")
    return invitations.find(code=code, key=key, guest_id=guest_id, ip=ip)


def _invited_table(found: Invitation, key: str, guest_id: str) -> Snapshot:
    """The table, if this guest is at it or may come to it."""
    table = invitations.table_of(found, key, guest_id)
    if table.status == Status.CANCELLED:
        raise invitations.Expired(_("The host has closed that table."))
    if table.member(guest_id):
        return table
    if table.status == Status.CLOSED:
        raise invitations.Expired(_("This table has closed."))
    if not table.policy.friends and table.status != Status.WAITING:
        raise Refusal(_("Someone else has already taken that seat."))
    return table


def _turn_away(request: HttpRequest, refusal: Refusal, typed: str = "") -> HttpResponse:
    """Say why, keep what was typed, and offer the other ways to play."""
    context = {"refusal": str(refusal), "typed": typed}
    return render(request, "lobby/turned_away.html", context, status=refusal.status)


def _tell_of_new_rules(request: HttpRequest, table: Snapshot, shown: str | None) -> None:
    """Tell someone who has just sat down if the rules are not those that their page showed."""
    if shown not in (None, as_form_data(table.rules, table.target)):
        context = {"rules": table.rules, "target": table.target}
        summary = render_to_string("parts/rules_summary.html", context).strip()
        said = _("The rules changed before you sat down. They are now: %(rules)s.")
        messages.info(request, said % {"rules": summary})


def _to_invitation(code: str, key: str) -> HttpResponse:
    return redirect(reverse("invitation", args=[code]) + (f"?k={key}" if key else ""))


@require_POST
def enter_code(request: HttpRequest) -> HttpResponse:
    guest, typed = guest_of(request), request.POST.get("code", "")
    if private_key := read_private_key(typed):
        return redirect("sign-in", private_key)
    if not (name := NameForm.of(guest, request.POST)).is_valid():
        return _turn_away(request, Refusal(name.why_refused), typed)
    name.save(guest)
    code, key = read_code(typed)
    try:
        if (found := _find(request, code, key)).tournament_id:
            return _to_invitation(code, key)
        table = _invited_table(found, key, guest.pk)
        if not table.member(guest.pk):
            # The invitation comes first if it has something to say: house rules, or no seat.
            if table.rules != HouseRules() or table.target or not table.free_positions:
                return _to_invitation(code, key)
            joined = sitting.join_or_watch(guest=guest, table=table)
            _tell_of_new_rules(request, joined, as_form_data(table.rules, table.target))
            if joined.policy.friends and not (guest.name or name.cleaned_data["name"]):
                said = _("You are here as %(name)s. You can put your own name in the menu.")
                messages.info(request, said % {"name": guest.alias})
    except Refusal as refusal:
        return _turn_away(request, refusal, typed)
    return redirect("table", table.address)


@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    guest = guest_of(request)
    form = NameForm.of(guest, request.POST if request.method == "POST" else None)
    key = read_key(request.GET.get("k", ""))
    try:
        if (found := _find(request, read_code(code)[0], key)).tournament_id:
            with translation.override(language := _language_for(request, found)):
                response = tournaments.invitation(request, invitations.tournament_of(found, key))
            response["Content-Language"] = language
            return response
        table = _invited_table(found, key, guest.pk)
        if table.player_for(guest.pk) or (table.member(guest.pk) and not form.is_bound):
            return redirect("table", table.address)
        if form.is_valid():
            form.save(guest)
            table = sitting.join_or_watch(guest=guest, table=table)
            if table.player_for(guest.pk):
                _tell_of_new_rules(request, table, request.POST.get("rules"))
            return redirect("table", table.address)
        bans.check_not_banned(table, guest.pk)
    except Refusal as refusal:
        return _turn_away(request, refusal, code)
    with translation.override(language := _language_for(request, found)):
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
        response = render(
            request, "lobby/invitation.html", context, status=400 if form.errors else 200
        )
        response["Content-Language"] = language
    return response


def _language_for(request: HttpRequest, found: Invitation) -> str:
    """The reader's language, or the host's for a chat app that fetches a preview and has none."""
    asked = translation.get_language() or settings.LANGUAGE_CODE
    has_chosen = "lang" in request.GET or settings.LANGUAGE_COOKIE_NAME in request.COOKIES
    if has_chosen or request.headers.get("Accept-Language", "*") != "*":
        return asked
    return found.language or asked


@require_POST
def join_listed(request: HttpRequest, address: str) -> HttpResponse:
    table, guest = table_or_404(address), guest_of(request)
    try:
        if not table.player_for(guest.pk):
            may_sit = table.policy.listed or table.watcher_for(guest.pk)
            if table.status == Status.WAITING and not may_sit:
                raise Http404
            table = sitting.join_listed(guest=guest, table=table)
            _tell_of_new_rules(request, table, request.POST.get("rules"))
    except Refusal as refusal:
        return _turn_away(request, refusal)
    return redirect("table", address)
