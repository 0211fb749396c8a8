"""Sitting down with strangers, and answering their call."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.forms import go_back
from games.guests.identity import guest_of
from games.live.views import look_at
from games.practice.views import keep_puzzle
from games.refusals import Refusal
from games.tables import calls, joining, next_hand, seats
from games.tables.models import WAITING, Stage
from games.tables.reading import table_or_404
from lobby.invitations.views import tell_of_new_rules, turn_away


@require_POST
def join_listed(request: HttpRequest, slug: str) -> HttpResponse:
    table, guest = table_or_404(slug), guest_of(request)
    try:
        if not table.player_for(guest.pk):
            may_sit = table.policy.listed or table.watcher_for(guest.pk)
            if table.stage in WAITING and not may_sit:
                raise Http404
            table = joining.join_listed(guest=guest, table=table)
            tell_of_new_rules(request, table, request.POST.get("rules"))
    except Refusal as refusal:
        return turn_away(request, refusal)
    return redirect("table", slug)


@require_POST
def accept(request: HttpRequest, slug: str) -> HttpResponse:
    """Answer a call. Whoever is too late goes back to their page, which says so."""
    table, guest = look_at(request, slug), guest_of(request)
    if not table.player_for(guest.pk):
        return go_back(request)
    keep_puzzle(guest, request.POST.get("next", ""))
    if table.hand and table.stage == Stage.BETWEEN_HANDS and table.wants(guest.pk):
        next_hand.rematch(table=table, guest_id=guest.pk, turn=table.hand.turn)
    return redirect("table", slug)


@require_POST
def decline(request: HttpRequest, slug: str) -> HttpResponse:
    """Give up a seat among strangers, or stop hearing of one that was lost."""
    table, guest = table_or_404(slug), guest_of(request)
    if table.policy.strangers and table.player_for(guest.pk):
        calls.give_up(table=table, guest_id=guest.pk)
    seats.dismiss_lost(guest.pk)
    return go_back(request)
