"""A table's page. Its form comes here only when the browser runs no scripts."""

from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync
from django.db import Error as DatabaseFault
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.board import Viewpoint, plain, render_table
from games.computer import turn as computer
from games.computer.hints import Hint
from games.guests.identity import guest_of
from games.live import talk
from games.live.attending import attend
from games.live.dispatch import perform
from games.models import Guest, Kind, Status, Table
from games.practice import lesson
from games.practice.daily import secrecy
from games.refusals import Refusal
from games.tables import presence
from games.tables.reading import load
from games.tables.snapshot import Snapshot

from .preferences import PreferencesForm


def table_or_404(address: str) -> Snapshot:
    try:
        return load(address=address)
    except Table.DoesNotExist:
        raise Http404 from None


def table_page(
    request: HttpRequest, table: Snapshot, template: str = "table/page.html", **extra: Any
) -> HttpResponse:
    guest, posted = guest_of(request), request.POST.dict()
    secrecy.check_table(table, guest.pk)
    table, notice, status = _attended(table, guest), "", 200
    if plain.is_sent(posted):
        try:
            outcome = perform(table, guest.pk, {**posted, "do": plain.notation(posted)})
        except Refusal as refusal:
            notice, status = str(refusal), refusal.status
        else:
            if not isinstance(outcome, Hint):
                _let_computer_play(outcome)
                return redirect("table", table.address)
            notice = outcome.text
    if computer.pause_left(table) < 0:  # otherwise the socket will show the move being made
        table = _let_computer_play(table)

    context = {
        **_frame(table, guest),
        "board": render_table(table, guest, presence.at(table.id)),
        "notice": notice,
        **extra,
    }
    if table.status == Status.PLAYING and (seen := Viewpoint(table, guest)).my_move:
        context.update(plain=plain.plain_form(seen, posted), turn=seen.deal.turn)
    return render(request, template, context, status=status)


def _attended(table: Snapshot, guest: Guest) -> Snapshot:
    """Any request counts as presence. A table can still be read when nothing can be written."""
    if table.member(guest.pk):
        with suppress(DatabaseFault):
            if attend(table, guest.pk, by_page=True).revisions.get(table.id) != table.revision:
                return load(table, pk=table.id)
    return table


def _frame(table: Snapshot, guest: Guest) -> dict[str, Any]:
    """What surrounds the board, and is not pushed."""
    is_private = table.kind == Kind.PRIVATE
    return {
        "address": table.address,
        "guest": guest,
        "rules": table.rules,
        "target": table.target,
        "seated": bool(table.player_for(guest.pk)),
        "private": is_private,
        "may_talk": table.member(guest.pk) and (is_private or not table.against_computer),
        "daily": bool(table.deal and table.deal.daily),
        "off_the_record": bool(table.deal and table.deal.stacked),
        "lesson": lesson.is_at(table),
        "phrases": talk.PHRASES,
        "longest_line": talk.LONGEST_LINE,
        "preferences": PreferencesForm(instance=guest),
    }


def _let_computer_play(table: Snapshot) -> Snapshot:
    with suppress(DatabaseFault):  # the next request or pulse will try again
        while computer.is_to_move(table):
            table = async_to_sync(computer.take_turn)(table, pause=False)
    return table
