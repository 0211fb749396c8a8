"""Offering the private link to a guest who has something to lose, until they take it or say no.

A table offers it by itself, to whoever has just won a match there.
"""

from typing import Any

from django import template

from games.days import today
from games.guests.identity import stored_guest_of
from games.guests.models import Guest
from games.practice.daily import streak_on

from .results import recorded

HANDS_WORTH_KEEPING = 10
register = template.Library()


def has_something_to_lose(guest: Guest) -> bool:
    """A streak, a won match, or a record of several hands."""
    won_match = list(recorded(guest).values_list("won_match", flat=True)[:HANDS_WORTH_KEEPING])
    return len(won_match) == HANDS_WORTH_KEEPING or any(won_match) or streak_on(guest, today()) > 0


@register.inclusion_tag("parts/link_offer.html", takes_context=True)
def link_offer(context: Any) -> dict[str, Any]:
    """The page needs a form with the id "elsewhere"."""
    guest = stored_guest_of(request := context["request"])
    offers_link = guest and not guest.knows_of_link and has_something_to_lose(guest)
    return {"offers_link": offers_link, "next": request.path}
