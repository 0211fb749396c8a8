"""A table's address, which is its waiting room until the hand is dealt."""

from contextlib import suppress
from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.db import Error as DatabaseFault
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games.guests.identity import guest_of, remember
from games.guests.records import by_level, records
from games.models import Kind, Status
from games.refusals import NotHost, NotSeated, Refusal, checked
from games.tables import closing, hosting, ready_check, seating
from games.tables.snapshot import Snapshot
from games.views.responses import go_back, wants_page
from games.views.table import table_or_404, table_page
from lobby.forms.names import NameForm
from lobby.forms.rules import LevelForm, RulesForm
from lobby.links.invitations import link_to
from lobby.links.sharing import shareable
from lobby.models import Invitation

# With no scripts, only its requests show that a page is still there.
REFRESH_SECONDS = 10
REFRESH_SECONDS_IN_A_CALL = 3


@require_http_methods(["GET", "HEAD", "POST"])
def table(request: HttpRequest, address: str) -> HttpResponse:
    table, guest, place = table_or_404(address), guest_of(request), None
    with suppress(DatabaseFault):  # a table can still be read when nothing can be written
        if table.status == Status.WAITING and table.among_strangers:
            table = ready_check.answer(table, guest.pk)
        elif table.kind in (Kind.COMPUTER, Kind.LESSON) and table.player_for(guest.pk):
            place = ready_check.step_aside(guest.pk)
    if table.status == Status.WAITING:
        return _waiting_room(request, table)
    if said := " ".join(map(str, messages.get_messages(request))):
        return table_page(request, table, place=place, notice=said)
    return table_page(request, table, place=place)


def _waiting_room(request: HttpRequest, table: Snapshot, **forms: Any) -> HttpResponse:
    """`forms` are those that were sent and refused."""
    guest = guest_of(request)
    context: dict[str, Any] = {
        "kind": table.kind,
        "has_played": table.deal is not None,
        "is_member": bool(table.member(guest.pk)),
        "may_cancel": _may_cancel(table, guest.pk),
        "name_form": NameForm.of(guest),
        "rules_form": RulesForm(initial={**asdict(table.rules), "target": table.target}),
        **forms,
    }
    if table.among_strangers:
        refresh = REFRESH_SECONDS_IN_A_CALL if table.called_at else REFRESH_SECONDS
        context.update(levels=by_level(records(guest)), chosen_level=guest.level, refresh=refresh)
    if context["is_member"] and (invitation := Invitation.objects.filter(table=table.id).first()):
        code = invitation.code if invitation.expires_at > timezone.now() else None
        context.update(shareable(request, link_to(invitation)), code=code)
    response = table_page(request, table, "lobby/waiting.html", **context)
    if forms:
        response.status_code = 400
    return response


@require_POST
def introduce(request: HttpRequest, address: str) -> HttpResponse:
    table, guest = table_or_404(address), guest_of(request)
    form = NameForm.of(guest, request.POST)
    if not form.is_valid():
        if wants_page(request):
            return _waiting_room(request, table, name_form=form)
        why = " ".join(str(error) for errors in form.errors.values() for error in errors)
        return HttpResponse(why, content_type="text/plain; charset=utf-8", status=400)
    form.save(guest)
    if not wants_page(request):
        return HttpResponse(status=204)
    if table.status == Status.WAITING:
        messages.success(request, _("Saved."))
    return redirect("table", address)


@require_POST
def change_rules(request: HttpRequest, address: str) -> HttpResponse:
    table, guest, form = table_or_404(address), guest_of(request), RulesForm(request.POST)
    if form.is_valid():
        try:
            target = form.cleaned_data["target"]
            hosting.change_rules(table=table, guest_id=guest.pk, rules=form.rules, target=target)
            return redirect("table", address)
        except Refusal as refusal:
            if isinstance(refusal, NotHost) or table.status != Status.WAITING:
                raise
            form.add_error("players", str(refusal))
    return _waiting_room(request, table, rules_form=form)


def _may_cancel(table: Snapshot, guest_id: str) -> bool:
    if table.kind == Kind.RANDOM:
        return table.player_for(guest_id) is not None
    return guest_id == table.host_id or [person.guest_id for person in table.people] == [guest_id]


def _my_table(request: HttpRequest, address: str) -> Snapshot:
    table, guest = table_or_404(address), guest_of(request)
    if table.member(guest.pk) is None:
        raise NotSeated
    if table.status == Status.WAITING and not _may_cancel(table, guest.pk):
        raise NotHost
    return table


@require_POST
def cancel(request: HttpRequest, address: str) -> HttpResponse:
    table = _my_table(request, address)
    try:
        if table.kind == Kind.RANDOM and table.called_at:  # the other goes on looking
            table = ready_check.give_up(table=table, guest_id=guest_of(request).pk)
            return redirect("table", address) if table.deal else redirect("home")
        closing.cancel(table=table)
    except Refusal:  # someone sat down first, and is waiting at the table
        return redirect("table", address)
    return redirect("home")


@require_POST
def accept(request: HttpRequest, address: str) -> HttpResponse:
    """Yes, from someone who was busy when their table filled."""
    guest = guest_of(request)
    if ready_check.answer(table_or_404(address), guest.pk).player_for(guest.pk):
        return redirect("table", address)
    messages.info(request, _("That was too late for this hand."))
    return go_back(request)


@require_POST
def decline(request: HttpRequest, address: str) -> HttpResponse:
    table, guest = table_or_404(address), guest_of(request)
    if table.among_strangers and table.player_for(guest.pk):
        ready_check.give_up(table=table, guest_id=guest.pk)
    return go_back(request)


@require_POST
def seat_computer(request: HttpRequest, address: str) -> HttpResponse:
    table, choice = _my_table(request, address), checked(LevelForm(request.POST))
    remember(guest_of(request), **choice)
    with suppress(Refusal):  # a person sat down first, as the table will show
        seating.seat_computer(table=table, **choice)
    return redirect("table", address)
