"""Trying a finished hand again, from one of its moves."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games.guests.identity import guest_of
from games.views.replay import finished_hand, move_number
from lobby.seats import new_tables
from lobby.seats.idempotency import once

from .opening import count_opening, go_to_new_table


@require_POST
def try_again(request: HttpRequest, address: str) -> HttpResponse:
    count_opening(request)
    hand, number = finished_hand(request, address), move_number(request.POST)
    open_table = partial(new_tables.try_again, guest=guest_of(request), hand=hand, number=number)
    return go_to_new_table(request, once(request, open_table))
