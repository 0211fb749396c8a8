"""A table's page. Its form comes here only when the browser runs no scripts."""

from typing import Any

from asgiref.sync import async_to_sync
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.board import plain, render_table
from games.computer import turn as computer
from games.guests.identity import guest_of
from games.live import dispatch as actions
from games.live.talk import PHRASES
from games.models import Guest, Kind, Table
from games.refusals import Refusal
from games.runtime import pubsub as news
from games.tables import presence
from games.tables.snapshot import Snapshot, load


def table_or_404(address: str) -> Snapshot:
    try:
        return load(address=address)
    except Table.DoesNotExist:
        raise Http404 from None


def attend(table: Snapshot, guest: Guest) -> None:
    """Any request from a player counts as presence."""
    if player := table.player_for(guest.pk):
        presence.stay([player.seat_id], presence.PAGE_LEASE)
        news.tell(table.id, "presence")


def frame(table: Snapshot, guest: Guest) -> dict[str, Any]:
    """What surrounds the board, and is not pushed."""
    return {
        "address": table.address,
        "guest": guest,
        "rules": table.rules,
        "seated": bool(table.player_for(guest.pk)),
        "against_computer": table.against_computer,
        "lesson": table.kind == Kind.LESSON,
        "phrases": PHRASES,
    }


def table_page(request: HttpRequest, table: Snapshot) -> HttpResponse:
    guest, posted = guest_of(request), request.POST.dict()
    attend(table, guest)
    notice, status = "", 200
    try:
        if posted.get("do") == "hint":
            notice = async_to_sync(computer.hint)(table, guest.pk)[1]
        elif request.method == "POST" and "open" not in posted:
            played = actions.perform(table, guest.pk, {**posted, "do": plain.notation(posted)})
            _let_computer_play(played)
            return redirect("table", table.address)
    except Refusal as refusal:
        notice, status = str(refusal), refusal.status
    if computer.pause_left(table) < 0:  # otherwise the socket will show the move being made
        table = _let_computer_play(table)

    context = frame(table, guest)
    context.update(board=render_table(table, guest, presence.at(table.id)), notice=notice)
    if table.deal and (mover := table.mover) and mover.guest_id == guest.pk:
        view = table.deal.state.view(table.deal.state.mover)
        asked = {"do": posted["open"]} if "open" in posted else posted
        context.update(plain=plain.plain_form(view, asked), turn=table.deal.turn)
    return render(request, "table/page.html", context, status=status)


def _let_computer_play(table: Snapshot) -> Snapshot:
    while computer.is_to_move(table):
        table = async_to_sync(computer.take_turn)(table, pause=False)
    return table
