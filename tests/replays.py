"""Finished hands for tests, and what their replays say."""

import html
import random
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from asgiref.sync import async_to_sync
from django.utils import timezone
from django.utils.html import strip_tags

from games.bots import choose_move
from games.computer import skill
from games.conquian import DECK
from games.policies import Kind
from games.tables import joining, leaving, lifecycle
from games.tables.models import HandRow, Seat, TableRow
from games.tables.reading import load

from .tables import make_move


def replay_url(table):
    return f"/r/{table.hand.slug}/"


def seat_all(guests, rules, *, kind=Kind.PRIVATE, leader=0, seed=1):
    """Guests in order of position, and the computer in any seats that are left."""
    kind = kind if len(guests) > 1 else Kind.COMPUTER
    table = lifecycle.open_table(host=guests[0], kind=kind, rules=rules)
    for guest in guests[1:]:
        table = joining.sit(table=table, guest=guest)
    if table.free_positions:
        joining.seat_computer(table=table, level="medium")
    deck = " ".join(map(str, random.Random(seed).sample(DECK, len(DECK))))
    HandRow.objects.filter(table=table.id).update(leader=leader, deck=deck)
    return load(pk=table.id)


def played_out(table, level="easy"):
    """Everybody plays as that level would, to the end of the hand."""
    rng = random.Random(1)
    while table.mover:
        state = table.hand.state
        table = make_move(table, choose_move(level, state.view(state.mover), rng))
    return table


def resign(table, guest):
    return leaving.resign(table=table, guest_id=guest.pk, turn=table.hand.turn)


def go_away(table, guest):
    """The guest has been gone for an hour, and the others have been waiting."""
    now, hour = timezone.now(), timedelta(hours=1)
    seats = Seat.objects.filter(table=table.id)
    seats.update(present_since=now - hour, present_until=now + hour)
    seats.filter(guest=guest.pk).update(present_until=now - hour)
    TableRow.objects.filter(pk=table.id).update(active_at=now - hour)
    return load(pk=table.id)


def _plain(markup):
    return " ".join(html.unescape(strip_tags(markup)).split())


def lines(guest, table):
    """The list of moves, from the deal."""
    page = guest.client.get(replay_url(table)).text
    return list(map(_plain, re.findall(r'id="line-\d+".*?<span>(.*?)</span>', page)))


def text_of(page, name):
    """The words of the element with that id, up to the first tag that could close it."""
    return _plain(re.search(rf'<(\w+) id="{name}".*?>(.*?)</\1>', page, re.S)[2])


def review_next():
    """The server's background review of one hand, with a thread in place of its helper process."""
    with ThreadPoolExecutor(1) as helper:
        return async_to_sync(skill.review_next)(helper)
