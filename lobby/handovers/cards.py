"""The card that puts a handover's question, or tells of its answer, on whichever page is open."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any, Self

from django import template
from django.db import Error as DatabaseFault
from django.db.models import Count, Max, Q, Sum
from django.template.loader import render_to_string

from games.guests.identity import stored_guest_of
from games.live.socket import Feed
from games.runtime.database import query

from .models import Handover, HandoverState

register = template.Library()


def cards_of(guest_ids: Collection[str]) -> dict[str | None, Handover]:
    """For each of these guests who has something to answer or to read, the oldest such."""
    concerns_them = Q(newcomer__in=guest_ids) | Q(former__in=guest_ids) | Q(asked__in=guest_ids)
    # Nearly nobody has any, and this query takes a quarter of the time of the one below.
    if not (ids := list(Handover.objects.filter(concerns_them).values_list("pk", flat=True))):
        return {}
    cards = dict[str | None, Handover]()
    found = Handover.objects.filter(pk__in=ids).select_related("table", "tournament", "asked")
    for handover in found.order_by("-pk"):
        if handover.state == HandoverState.GIVEN and not handover.former_is_told:
            cards[handover.former_id] = handover
        if handover.state == HandoverState.ASKED and not handover.has_ended:
            cards[handover.asked_id] = handover
        if not (handover.newcomer_is_told or handover.has_ended):
            cards[handover.newcomer_id] = handover
    return cards


@register.inclusion_tag("handovers/aside.html", takes_context=True)
def handover_card(context: Any) -> dict[str, Any]:
    request = context["request"]
    with suppress(DatabaseFault):  # the page is still worth reading
        if guest := stored_guest_of(request):
            handover = cards_of([guest.pk]).get(guest.pk)
            return {"handover": handover, "reader": guest.pk, "request": request}
    return {}


class HandoverFeed(Feed):
    read_at: object = None  # the `_changes` when its reader's card was last looked up
    shown: object = None

    async def open(self) -> None:
        """Its card is looked up at the next refresh, with those of all the other new feeds."""

    async def sync(self) -> None:
        """The page's own feed answers, and the card is already current."""

    @classmethod
    async def refresh(cls, feeds: list[Self]) -> None:
        changes = await query(_changes)
        if not (behind := [feed for feed in feeds if feed.read_at != changes]):
            return
        cards = await query(cards_of, {feed.socket.guest.pk for feed in behind})
        for feed in behind:
            feed.read_at = changes
            await feed.show(cards.get(feed.socket.guest.pk))

    async def show(self, handover: Handover | None) -> None:
        shown, self.shown = self.shown, (handover.pk, handover.revision) if handover else ()
        if shown == self.shown or (handover and await self.socket.close_if_signed_out()):
            return
        with self.socket.writing_for_reader():
            context = {"handover": handover, "reader": self.socket.guest.pk}
            html = render_to_string("handovers/card.html", context) if handover else ""
        await self.socket.push(handover=html)


def _changes() -> object:
    """This differs whenever any handover has been made, changed or deleted."""
    return Handover.objects.aggregate(Count("pk"), Max("pk"), Sum("revision"))
