"""A finished hand's lasting address."""

import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from games.board.replay import Replay
from games.guests.identity import guest_of
from games.models import Hand


def _finished(address: str) -> Replay:
    hands = Hand.objects.exclude(ending="").select_related("table")
    return Replay(get_object_or_404(hands, address=address))


@require_safe
def replay(request: HttpRequest, address: str) -> HttpResponse:
    try:
        number = int(request.GET.get("move", ""))
    except ValueError:
        number = 0
    context = _finished(address).page(guest_of(request), number)
    context["link"] = request.build_absolute_uri(request.path)
    return render(request, "replay/page.html", context)


@require_safe
def download(request: HttpRequest, address: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"manita-{address}.json")
    return HttpResponse(
        json.dumps(_finished(address).record()) + "\n",
        content_type="application/json",
        headers={"Content-Disposition": disposition},
    )
