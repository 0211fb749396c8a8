"""A table's address, which is its waiting room until the hand is dealt."""

from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games.forms import ExplainedForm, in_plain_text, wants_page
from games.guests.identity import guest_of, remember
from games.guests.preferences import say_saved
from games.house_rules import TableForm
from games.live.views import look_at, table_page
from games.records.naming import NameForm
from games.records.views import refuse_name
from games.refusals import NotHost, NotSeated, Refusal
from games.rooms import lines
from games.tables import calls, closing, hosting
from games.tables.models import WAITING, Stage, TableRow
from games.tables.reading import table_or_404
from games.tables.table import Table
from games.text.narration import listed
from lobby.invitations.views import invitation_context
from lobby.strangers.listing import open_tables, others_than

# With no scripts, only its requests show that a page is still there.
REFRESH_SECONDS = 10
REFRESH_SECONDS_IN_A_CALL = 3


@require_http_methods(["GET", "HEAD", "POST"])
def table(request: HttpRequest, slug: str) -> HttpResponse:
    table = look_at(request, slug)
    if table.stage in WAITING:
        return _waiting_room(request, table)
    context = invitation_context(request, table)
    if said := " ".join(map(str, messages.get_messages(request))):
        context["notice"] = said
    return table_page(request, table, **context)


def _waiting_room(request: HttpRequest, table: Table, **forms: Any) -> HttpResponse:
    """Draw the waiting room. Any `forms` were sent and refused, and show why."""
    guest = guest_of(request)
    context: dict[str, Any] = {
        "is_waiting": True,
        "has_played": table.hand is not None,
        "is_member": bool(table.member(guest.pk)),
        "may_cancel": _may_cancel(table, guest.pk),
        "may_lapse": TableRow.objects.filter(closing.is_lonely(), pk=table.id).exists(),
        "name_form": NameForm.of(guest),
        "rules_form": TableForm(
            initial={
                **asdict(table.rules),
                "target": table.target,
                "level": hosting.level_at(table, guest),
            }
        ),
        **invitation_context(request, table),
        "refused": [form.why_refused for form in forms.values()],  # for the top of the page
        **forms,
    }
    is_nameless = table.policy.own_names and table.hand is None and not guest.name
    context["asks_name"] = context["is_member"] and (is_nameless or "name_form" in forms)
    if table.policy.strangers:
        context["refresh"] = REFRESH_SECONDS_IN_A_CALL if table.called_at else REFRESH_SECONDS
        context["tables"] = others_than(guest.pk, open_tables())
    response = table_page(request, table, "lobby/waiting.html", **context)
    if forms:
        response.status_code = 400
    return response


def _refuse(request: HttpRequest, slug: str, **forms: ExplainedForm) -> HttpResponse:
    """Say why a form was refused: in the page, or as plain text to a form that saves itself."""
    if wants_page(request):
        return _waiting_room(request, look_at(request, slug), **forms)
    return in_plain_text(" ".join(form.why_refused for form in forms.values()))


@require_POST
def introduce(request: HttpRequest, slug: str) -> HttpResponse:
    table, guest = table_or_404(slug), guest_of(request)
    form = NameForm.of(guest, request.POST)
    if not form.is_valid() and table.stage not in WAITING:
        return refuse_name(request, form)
    if not form.is_valid():
        return _refuse(request, slug, name_form=form)
    form.save(guest)
    return say_saved(request, form, then=redirect("table", slug))


@require_POST
def change_rules(request: HttpRequest, slug: str) -> HttpResponse:
    table, guest, form = table_or_404(slug), guest_of(request), TableForm(request.POST)
    if not form.is_valid():
        return _refuse(request, slug, rules_form=form)
    level, shown = form.cleaned_data["level"], hosting.level_at(table, guest)
    is_new_level = "level" in request.POST and level != shown
    try:
        hosting.change_rules(
            table=table,
            guest_id=guest.pk,
            rules=form.rules,
            target=form.cleaned_data["target"],
            level=level if is_new_level else "",
            still_choosing=not wants_page(request),
        )
    except Refusal as refusal:
        if wants_page(request) and (isinstance(refusal, NotHost) or table.stage not in WAITING):
            raise
        form.add_error("players", str(refusal))
        return _refuse(request, slug, rules_form=form)
    if table.policy.strangers:  # so that looking again is under these
        remember(guest, target=form.cleaned_data["target"], **asdict(form.rules))
    if is_new_level:
        remember(guest, level=level)
    return redirect("table", slug) if wants_page(request) else HttpResponse(status=204)


def _may_cancel(table: Table, guest_id: str) -> bool:
    """The host may close a room, and so may whoever is left alone in it. A stranger just leaves."""
    if table.policy.strangers:
        return table.player_for(guest_id) is not None
    members = [each.guest_id for each in (*table.people, *table.watchers)]
    return guest_id in members and (guest_id == table.host_id or len(members) == 1)


def _check_may_cancel(table: Table, guest_id: str) -> None:
    if table.member(guest_id) is None:
        raise NotSeated
    if table.stage in WAITING and not _may_cancel(table, guest_id):
        raise NotHost


@require_http_methods(["GET", "HEAD", "POST"])
def cancel(request: HttpRequest, slug: str) -> HttpResponse:
    """Close a room, or stop waiting among strangers. Closing a shared room is asked about first."""
    table, guest = table_or_404(slug), guest_of(request)
    if not table.member(guest.pk) and any(note.who.guest_id == guest.pk for note in table.notes):
        return redirect("home")  # they have left already, perhaps by the first of two taps
    _check_may_cancel(table, guest.pk)
    if request.method != "POST":
        return _ask_before_closing(request, table)
    try:
        if table.policy.strangers:  # anyone else who is seated goes on looking
            table = calls.give_up(table=table, guest_id=guest.pk)
        else:
            table = closing.cancel(table=table, guest_id=guest.pk, is_sure="sure" in request.POST)
    except closing.MustAskFirst:
        return redirect("cancel", slug)
    except Refusal:  # someone sat down first, and is waiting at the table
        return redirect("table", slug)
    is_dealt = table.stage in (Stage.PLAYING, Stage.BETWEEN_HANDS)
    return redirect("table", slug) if is_dealt else redirect("home")


def _ask_before_closing(request: HttpRequest, table: Table) -> HttpResponse:
    if table.stage not in WAITING or table.policy.strangers:
        return redirect("table", table.slug)
    names = table.member_names()
    others = [name for member, name in names.items() if member != guest_of(request).pk]
    context = {
        "table": table,
        "others": listed(others),
        "other_count": len(others),
        "line_count": len(lines.of_room(table.id)),
    }
    return render(request, "lobby/close_table.html", context)
