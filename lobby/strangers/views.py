"""Sitting down with strangers, and answering their call."""

from datetime import timedelta

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.forms import go_back
from games.guests.identity import guest_of
from games.live.views import look_at
from games.practice.views import keep_puzzle
from games.refusals import Refusal
from games.tables import calls, joining, next_hand, seats
from games.tables.models import WAITING, HandRow, Stage
from games.tables.reading import table_or_404
from lobby.invitations.views import turn_away

from . import kept_seats, seeking

# A tap this soon came before its owner saw the deal, so it needs no explanation.
JUST_DEALT = timedelta(seconds=5)


@require_POST
def join_listed(request: HttpRequest, slug: str) -> HttpResponse:
    """Take a free seat at an open table, or in a room where the guest is watching."""
    table, guest = table_or_404(slug), guest_of(request)
    if table.stage in WAITING and not (table.policy.strangers or table.member(guest.pk)):
        raise Http404
    join = seeking.join if table.policy.strangers else joining.join
    try:
        if not table.player_for(guest.pk):
            join(guest=guest, table=table, rules_shown=request.POST.get("rules"))
    except joining.OtherRules as refusal:
        messages.info(request, str(refusal))
    except Refusal as refusal:
        return back_to_own_seat(request, refusal)
    return redirect("table", slug)


def back_to_own_seat(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """Someone who is refused a seat among strangers still has any that they had."""
    guest_id = guest_of(request).pk
    kept = kept_seats.of_guests([guest_id]).get(guest_id, [])
    if not (own := next((each for each in kept if not (each.lost_by or each.between_hands)), None)):
        return turn_away(request, refusal)
    if not own.in_play:
        messages.info(request, _("That seat is no longer free. You still have yours here."))
    elif not HandRow.objects.filter(table__slug=own.slug, dealt_at__gt=timezone.now() - JUST_DEALT):
        messages.info(request, _("Finish this hand, or resign, before you look for another."))
    return redirect("table", own.slug)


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
