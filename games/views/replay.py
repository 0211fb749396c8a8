"""A finished hand's lasting address."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from games.board.replay import Replay
from games.guests.identity import guest_of
from games.models import Hand
from games.practice.daily import secrecy

STEPS_AT_ONCE = 8  # a request costs the server several times what drawing a step does


def finished_hand(request: HttpRequest, address: str) -> Hand:
    """The hand, if this visitor may see its cards."""
    hands = Hand.objects.exclude(ending="").select_related("table")
    hand = get_object_or_404(hands, address=address)
    secrecy.check_may_see(hand.daily, guest_of(request).pk)
    return hand


def move_number(sent: QueryDict) -> int:
    try:
        return int(sent.get("move", ""))
    except ValueError:
        return 0


@require_safe
def replay(request: HttpRequest, address: str) -> HttpResponse:
    hand, guest = finished_hand(request, address), guest_of(request)
    context = {
        **Replay(hand).page(guest, move_number(request.GET)),
        "link": request.build_absolute_uri(request.path),
    }
    return render(request, "replay/page.html", context)


@require_safe
def steps(request: HttpRequest, address: str) -> HttpResponse:
    """The table at a run of moves around this one, by number, for a page that is already open."""
    replay, guest = Replay(finished_hand(request, address)), guest_of(request)
    first = move_number(request.GET) // STEPS_AT_ONCE * STEPS_AT_ONCE
    numbers = range(max(first, 0), min(first + STEPS_AT_ONCE, len(replay.steps)))
    return JsonResponse({number: replay.step(guest, number).html for number in numbers})


@require_safe
def download(request: HttpRequest, address: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"manita-{address}.json")
    return HttpResponse(
        json.dumps(Replay(finished_hand(request, address)).record()) + "\n",
        content_type="application/json",
        headers={"Content-Disposition": disposition},
    )
