"""A finished hand's lasting page, its file, and trying it again."""

import json
from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from games import limits, links
from games.board.endings import path_of_match
from games.guests.identity import guest_of
from games.policies import POLICIES
from games.practice import daily
from games.rooms.matches import last_hand_of
from games.rooms.members import check_may_replay, is_member
from games.tables import match_links
from games.tables.models import HandRow, MatchLink
from games.tables.opening import go_to_new_table, once

from . import retry
from .past import as_download
from .replay import Replay

STEPS_AT_ONCE = 8  # a request costs the server several times what drawing a step does


def finished_hand(request: HttpRequest, slug: str) -> HandRow:
    """The hand, if this visitor may see its cards."""
    hands = HandRow.objects.exclude(ending="").select_related("table")
    hand = get_object_or_404(hands, slug=slug)
    daily.check_may_see(hand, guest_of(request).pk)
    check_may_replay(hand, guest_of(request).pk)
    return hand


def move_number(sent: QueryDict) -> int:
    try:
        return int(sent.get("move", ""))
    except ValueError:
        return 0


def _replay_for(request: HttpRequest, slug: str, link: str) -> Replay:
    """`link` is the slug of a link to its match, which then gives the players' names."""
    hand, linked = finished_hand(request, slug), None
    if link:
        same_match = {"hand__table": hand.table_id, "hand__match": hand.match}
        linked = match_links.read(get_object_or_404(MatchLink, slug=link, **same_match))
    in_room = POLICIES[hand.kind].friends and is_member(hand.table_id, guest_of(request).pk)
    return Replay(hand, linked, in_room=in_room)


@require_safe
def replay_page(request: HttpRequest, slug: str, link: str = "") -> HttpResponse:
    replay = _replay_for(request, slug, link)
    context = {
        **replay.page(guest_of(request), move_number(request.GET)),
        "link": links.to_send(request, request.path),
        "match_path": _match_path(replay, guest_of(request).pk),
    }
    return render(request, "replay/page.html", context)


def _match_path(replay: Replay, guest_id: str) -> str:
    """Where the hand's match is shown, once it has been won."""
    if (last := last_hand_of(replay.hand, None if replay.link else guest_id)) is None:
        return ""
    link = replay.link or (match_links.latest(last.pk) if replay.in_room else None)
    return path_of_match(last.slug, link)


@require_safe
def steps(request: HttpRequest, slug: str, link: str = "") -> HttpResponse:
    """The table at a run of moves around this one, by number, for a page that is already open."""
    replay, guest = _replay_for(request, slug, link), guest_of(request)
    first = move_number(request.GET) // STEPS_AT_ONCE * STEPS_AT_ONCE
    numbers = range(max(first, 0), min(first + STEPS_AT_ONCE, len(replay.steps)))
    return JsonResponse({number: replay.step(guest, number).html for number in numbers})


@require_safe
def download(request: HttpRequest, slug: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"manita-{slug}.json")
    return HttpResponse(
        json.dumps(as_download(finished_hand(request, slug))) + "\n",
        content_type="application/json",
        headers={"Content-Disposition": disposition},
    )


@require_POST
def try_again(request: HttpRequest, slug: str) -> HttpResponse:
    limits.TABLES_AN_IP.count(request.META["REMOTE_ADDR"])
    hand, number = finished_hand(request, slug), move_number(request.POST)
    open_table = partial(retry.try_again, guest=guest_of(request), hand=hand, number=number)
    return go_to_new_table(request, once(request, open_table))
