"""Whether a guest's own hands slow their record: two servers, asked in turn."""

import random
from datetime import timedelta
from functools import partial

from asgiref.sync import sync_to_async
from django.db import transaction
from django.utils import timezone

from games.guests.identity import new_token
from games.models import Ending, Hand, Kind, Participant, Status, Table

from . import report, stock
from .hands import played_out, shuffled
from .history import compare, in_turn, visits
from .servers import running_site

SIZES = (50, 5000)
FRIENDS = 12
SECONDS = 18
PAGES = {"record": "/me/", "last page": "/me/hands/?page=9999", "home": "/"}


async def record(options):
    columns = (*(f"{size:,}" for size in SIZES), "ratio")
    report.heading("record: one request at a time, by the guest's own finished hands", columns)
    seconds = (options.seconds or SECONDS) / len(PAGES)
    with running_site(options) as few, running_site(options) as many:
        sites, fill = (few, many), sync_to_async(_keen_guest)
        tokens = [await fill(site.db, size) for site, size in zip(sites, SIZES, strict=True)]
        for label, path in PAGES.items():
            requests = map(partial(visits, path=path), sites, tokens)
            compare(label, await in_turn(sites, requests, seconds))


def _keen_guest(db, count):
    """The token of a guest with that many reviewed hands, each at its own table.

    One in five was with a friend, and the rest were against the computer.
    """
    played = [(deck := shuffled(), *played_out(deck)) for _ in range(20)]
    token, now = new_token(), timezone.now()
    with transaction.atomic(db):
        tokens = [token, *(new_token() for _ in range(FRIENDS))]
        guest, *friends = stock.store(db, [stock.new_guest(each) for each in tokens])
        parties = [[guest] if n % 5 else [guest, random.choice(friends)] for n in range(count)]
        kinds = (Kind.PRIVATE if party[1:] else Kind.COMPUTER for party in parties)
        tables = stock.store(db, [Table(kind=kind, status=Status.CLOSED) for kind in kinds])
        stock.store_seats(db, tables, parties, level="hard")
        hands, moves = [], []
        for age, table in enumerate(reversed(tables)):
            deck, notations, states = random.choice(played)
            winner, then = states[-1].winner, now - timedelta(hours=age)
            ending = Ending.DRAWN if winner is None else Ending.WON
            result = {"ending": ending, "winner": winner, "ended_at": then}
            hands.append(
                Hand(table=table, kind=table.kind, number=1, leader=0, deck=deck, **result)
            )
            moves.append(notations)
        stock.store_hands(db, hands[::-1], moves[::-1])
        Participant.objects.using(db).update(reviewed=True, skill=0.15, worst_loss=0.1)
    return token
