"""A finished hand's lasting address."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from games.board.match import path_of_match
from games.board.replay import Replay
from games.board.replay.download import record
from games.guests.identity import guest_of
from games.models import Hand, MatchLink
from games.policies import POLICIES
from games.practice.daily import secrecy
from games.rooms.matches import last_hand_of
from games.rooms.members import check_may_replay, is_member
from games.tables import match_links

STEPS_AT_ONCE = 8  # a request costs the server several times what drawing a step does


def finished_hand(request: HttpRequest, address: str) -> Hand:
    """The hand, if this visitor may see its cards."""
    hands = Hand.objects.exclude(ending="").select_related("table")
    hand = get_object_or_404(hands, address=address)
    secrecy.check_may_see(hand, guest_of(request).pk)
    check_may_replay(hand, guest_of(request).pk)
    return hand


def move_number(sent: QueryDict) -> int:
    try:
        return int(sent.get("move", ""))
    except ValueError:
        return 0


def _replay_for(request: HttpRequest, address: str, link: str) -> Replay:
    """With the address of its match's `link`, a hand is shown under that link's names."""
    hand, linked = finished_hand(request, address), None
    if link:
        same_match = {"hand__table": hand.table_id, "hand__match": hand.match}
        linked = match_links.read(get_object_or_404(MatchLink, address=link, **same_match))
    in_room = POLICIES[hand.kind].friends and is_member(hand.table_id, guest_of(request).pk)
    return Replay(hand, linked, in_room=in_room)


@require_safe
def replay(request: HttpRequest, address: str, link: str = "") -> HttpResponse:
    replay = _replay_for(request, address, link)
    context = {
        **replay.page(guest_of(request), move_number(request.GET)),
        "link": request.build_absolute_uri(request.path),
        "match_path": _match_path(replay, guest_of(request).pk),
    }
    return render(request, "replay/page.html", context)


def _match_path(replay: Replay, guest_id: str) -> str:
    """Where the hand's match is shown, once it has been won."""
    if (last := last_hand_of(replay.hand, None if replay.link else guest_id)) is None:
        return ""
    link = replay.link or (match_links.latest(last.pk) if replay.in_room else None)
    return path_of_match(last.address, link)


@require_safe
def steps(request: HttpRequest, address: str, link: str = "") -> HttpResponse:
    """The table at a run of moves around this one, by number, for a page that is already open."""
    replay, guest = _replay_for(request, address, link), guest_of(request)
    first = move_number(request.GET) // STEPS_AT_ONCE * STEPS_AT_ONCE
    numbers = range(max(first, 0), min(first + STEPS_AT_ONCE, len(replay.steps)))
    return JsonResponse({number: replay.step(guest, number).html for number in numbers})


@require_safe
def download(request: HttpRequest, address: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"manita-{address}.json")
    return HttpResponse(
        json.dumps(record(finished_hand(request, address))) + "\n",
        content_type="application/json",
        headers={"Content-Disposition": disposition},
    )
