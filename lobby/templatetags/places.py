from contextlib import suppress
from typing import Any

from django import template
from django.db import Error as DatabaseFault

from games.guests.identity import stored_guest_of
from lobby.seats import places

register = template.Library()


@register.inclusion_tag("lobby/aside.html", takes_context=True)
def kept_place(context: Any, table: str = "") -> dict[str, Any]:
    """Keep the reader's places while they are on this page, and say so.

    On a table's page, `table` is its address.
    """
    request = context["request"]
    with suppress(DatabaseFault):  # the page is still worth reading
        if guest := stored_guest_of(request):
            mine = places.besides(places.of_guests([guest.pk]).get(guest.pk, []), table)
            places.keep_seats([place.seat_id for place in mine if place.seat_id])
            return {"place": next(iter(mine), None), "table": table, "request": request}
    return {}
