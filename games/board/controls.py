"""The action bar and the clock."""

from math import ceil

from django.urls import reverse
from django.utils.safestring import SafeString

from games.conquian import Move
from games.models import Status
from games.tables import presence
from games.text.parts import fill, part

from .outlook import Outlook


def actions(seen: Outlook) -> SafeString:
    if not seen.my_move:
        return fill(part("table/actions.html", watching=seen.me is None), ways="")
    view, guest = seen.view, seen.guest
    nothing_to_weigh = not seen.ways and view.stock_top is None
    frame = part(
        "table/actions.html",
        phase=view.phase.value,
        offer_take=bool(seen.ways) or not guest.helps,
        last_card=view.stock_count == 0,
        # Never against a person: the speed of a pass would show the hand.
        pass_for_me=guest.pass_for_me and seen.practising and nothing_to_weigh,
    )
    ways = (str(Move.take(way)).removeprefix("take ") for way in seen.ways)
    return fill(frame, ways="|".join(ways))


def afterwards(seen: Outlook) -> SafeString:
    # Nobody is left waiting for a yes from someone who has gone.
    in_vain = seen.near.wants_rematch and not presence.is_here(seen.far, seen.stays, seen.now)
    frame = part(
        "table/afterwards.html",
        lesson=seen.learning,
        open=seen.me is not None and seen.table.status != Status.CLOSED and not in_vain,
        offered=seen.near.wants_rematch,
        invited=seen.far.wants_rematch,
    )
    return fill(frame, replay=reverse("replay", args=[seen.deal.address]))


def clock(seen: Outlook) -> str:
    due = presence.deadline(seen.table, seen.stays, seen.now)
    if due is None or seen.me is None:
        return ""
    if presence.may_claim(seen.table, seen.me, seen.stays, seen.now):
        return part("table/clock.html", claim=True, name=seen.name(seen.far))
    return part(
        "table/clock.html",
        seconds=max(0, ceil((due - seen.now).total_seconds())),
        countdown=presence.COUNTDOWN.seconds,
        mine=seen.my_move,
    )
