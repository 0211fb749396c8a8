"""A table's page. Its form comes here only when the browser runs no scripts."""

from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync
from django.db import Error as DatabaseFault
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.board import Viewpoint, plain, render_table
from games.computer import turn as computer
from games.computer.hints import Hint
from games.guests.identity import guest_of
from games.live import attending, talk
from games.live.dispatch import perform
from games.models import Guest, Status, Table
from games.refusals import Refusal
from games.tables import bans, presence, ready_check
from games.tables.events import look_requested
from games.tables.reading import load
from games.tables.snapshot import Snapshot
from games.text import phrases

from .preferences import drawn_preferences
from .room import room_context


def table_or_404(address: str) -> Snapshot:
    try:
        return load(address=address)
    except Table.DoesNotExist:
        raise Http404 from None


def look_at(request: HttpRequest, address: str) -> Snapshot:
    """The table, once this request has counted as a look. A hidden page's says `?away`."""
    table, guest = table_or_404(address), guest_of(request)
    bans.check_may_look(table, guest.pk)
    look_requested.send(table.kind, table=table, guest_id=guest.pk)
    with suppress(DatabaseFault):  # a table can still be read when nothing can be written
        if not table.member(guest.pk) or "away" in request.GET:
            return ready_check.settle(table)
        if attending.look(table, guest.pk, by_page=True).changes.get(table.id) != table.changes:
            return load(table, pk=table.id)
    return table


def table_page(
    request: HttpRequest, table: Snapshot, template: str = "table/page.html", **extra: Any
) -> HttpResponse:
    guest, posted = guest_of(request), request.POST.dict()
    notice, status = "", 200
    if plain.is_sent(posted):
        try:
            outcome = perform(table, guest.pk, {**posted, "do": plain.notation(posted)})
        except Refusal as refusal:
            notice, status = str(refusal), refusal.status
        else:
            if not isinstance(outcome, Hint):
                _let_computer_play(outcome)
                # A room's sheet of talk stays open, with what has just been said.
                has_spoken = table.policy.friends and posted["do"].startswith(("chat", "say"))
                return redirect(reverse("table", args=[table.address]) + "?talk" * has_spoken)
            notice = outcome.text
    if computer.pause_left(table) < 0:  # otherwise the socket will show the move being made
        table = _let_computer_play(table)

    stays = presence.at(table.id) if table.watchers else presence.of_players(table.id)
    context = {
        **_frame(table, guest),
        **room_context(request, table, guest, stays),
        "board": render_table(table, guest, stays),
        "notice": notice,
        **extra,
    }
    if table.status == Status.PLAYING and (seen := Viewpoint(table, guest)).my_move:
        context.update(plain=plain.plain_form(seen, posted), turn=seen.deal.turn)
    return render(request, template, context, status=status)


def _frame(table: Snapshot, guest: Guest) -> dict[str, Any]:
    """What surrounds the board, and is not pushed."""
    return {
        "address": table.address,
        "guest": guest,
        "rules": table.rules,
        "target": table.target,
        "seated": bool(table.player_for(guest.pk)),
        "policy": table.policy,
        "parent_path": table.parent_path,
        "may_talk": table.member(guest.pk) and (table.policy.friends or not table.against_computer),
        "phrases": phrases.OFFERED,
        "longest_line": talk.LONGEST_LINE,
        "preferences": drawn_preferences(guest),
    }


def _let_computer_play(table: Snapshot) -> Snapshot:
    with suppress(DatabaseFault):  # the next request or pulse will try again
        while computer.is_to_move(table):
            table = async_to_sync(computer.take_turn)(table, pause=False)
    return table
