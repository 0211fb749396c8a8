"""A table's page. Its form comes here only when the browser runs no scripts."""

from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync
from django.db import Error as DatabaseFault
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games import limits
from games.board import plain
from games.board.drawing import render_table
from games.board.viewpoint import Viewpoint
from games.computer import turn
from games.computer.hints import Hint
from games.guests.identity import guest_of
from games.guests.models import Guest
from games.guests.preferences import drawn_preferences
from games.refusals import Refusal
from games.rooms import talk
from games.rooms.panel import room_context
from games.tables import attendance, calls, joining, presence
from games.tables.events import look_requested
from games.tables.models import Stage
from games.tables.reading import load, table_or_404
from games.tables.table import Table

from .actions import perform


def look_at(request: HttpRequest, slug: str) -> Table:
    """The table, once this request has counted as a look. A hidden page's says `?away`."""
    table, guest = table_or_404(slug), guest_of(request)
    joining.check_may_look(table, guest.pk)
    look_requested.send(table.kind, table=table, guest_id=guest.pk)
    with suppress(DatabaseFault):  # a table can still be read when nothing can be written
        if not table.member(guest.pk) or "away" in request.GET:
            return calls.settle(table)
        if attendance.look(table, guest.pk, by_page=True).changes.get(table.id) != table.changes:
            return load(table, pk=table.id)
    return table


def table_page(
    request: HttpRequest, table: Table, template: str = "table/page.html", **extra: Any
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
                return redirect(reverse("table", args=[table.slug]) + "?talk" * has_spoken)
            notice = outcome.text
    if turn.pause_left(table) < 0:  # otherwise the socket will show the move being made
        table = _let_computer_play(table)

    stays = presence.at(table)
    context = {
        **_frame(table, guest),
        **room_context(request, table, guest, stays),
        "board": render_table(table, guest, stays),
        "notice": notice,
        **extra,
    }
    if table.stage == Stage.PLAYING and (seen := Viewpoint(table, guest)).my_move:
        context.update(plain=plain.plain_form(seen, posted), turn=seen.hand.turn)
    return render(request, template, context, status=status)


def _frame(table: Table, guest: Guest) -> dict[str, Any]:
    """What surrounds the board, and is not pushed."""
    return {
        "slug": table.slug,
        "guest": guest,
        "rules": table.rules,
        "target": table.target,
        "seated": bool(table.player_for(guest.pk)),
        "policy": table.policy,
        "parent_path": table.parent_path,
        "may_talk": table.member(guest.pk) and (table.policy.friends or not table.against_computer),
        "phrases": talk.OFFERED,
        "longest_line": limits.LONGEST_LINE,
        "preferences": drawn_preferences(guest),
    }


def _let_computer_play(table: Table) -> Table:
    with suppress(DatabaseFault):  # the next request or beat will try again
        while turn.is_to_move(table):
            table = async_to_sync(turn.take_turn)(table, pause=False)
    return table
