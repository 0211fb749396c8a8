"""Whether a long history slows any request or chore. Each is run in this process, for CPU time."""

import asyncio
import time
from collections import defaultdict
from datetime import timedelta
from statistics import median

from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from games.models import Ending, Hand, Kind, MatchWins, Status, Table
from lobby import chores
from tests.tables import act, fields, gather, new_guest, url

from . import report, stock
from .hands import shuffled

SIZES = (200, 2000)  # how many finished tables a guest has, and hands their private table has
ROUNDS = 5
LONG_AGO = timedelta(days=1)


async def lifetime(options):
    columns = (*(f"{size:,}" for size in SIZES), "ratio")
    report.heading("lifetime: CPU ms, by a guest's finished tables and a room's hands", columns)
    for label, costs in (await asyncio.to_thread(_measure)).items():
        few, many = (median(costs[size]) for size in SIZES)
        report.row(label, report.ms(few), report.ms(many), f"{many / few:.2f}")


def _measure():
    call_command("migrate", verbosity=0)
    costs = defaultdict(lambda: defaultdict(list))
    for size in SIZES * ROUNDS:
        for label, deed in _deeds(*_veteran(size)):
            start = time.process_time()
            response = deed()
            costs[label][size].append(time.process_time() - start)
            assert getattr(response, "status_code", 200) < 400, label
    return costs


def _deeds(guest, room):
    get, post = guest.client.get, guest.client.post
    yield "home", lambda: get("/")
    yield "my record", lambda: get("/me/")
    yield "room's page", lambda: get(url(room))
    yield "next hand", lambda: post(url(room), fields(room, "rematch"))
    yield "resign", lambda: act(guest, room, "resign")
    yield "seats", lambda: act(guest, room, "seats")
    yield "rename", lambda: post("/name/", {"name": "Lupe"})
    yield "host", lambda: post("/play/friend/")
    yield "seek", lambda: post("/play/match/")
    yield "chores", chores.do_chores
    yield "forget me", lambda: post("/me/forget/")


@transaction.atomic
def _veteran(size):
    """Make a guest with `size` finished tables, and a private table with `size` earlier hands."""
    guest, db = new_guest(), "default"
    ended = {"leader": 0, "deck": shuffled(), "ending": Ending.WON, "ended_at": timezone.now()}
    room = gather(guest, "easy", target=3)
    Hand.objects.filter(table=room.id).update(number=size + 1)
    past = [
        Hand(table_id=room.id, kind=room.kind, number=n + 1, winner=n % 2, **ended)
        for n in range(size)
    ]
    stock.store_hands(db, past, [[]] * size)
    MatchWins.objects.create(table_id=room.id, guest=guest, count=size // 5)
    Table.objects.filter(pk=room.id).update(has_champion=True)

    tables = stock.store(db, [Table(kind=Kind.COMPUTER, status=Status.OVER) for _ in range(size)])
    stock.store_seats(db, tables, [[guest]] * size, level="hard")
    Table.objects.filter(pk__gte=tables[0].pk).update(active_at=timezone.now() - LONG_AGO)
    hands = [Hand(table_id=table.pk, number=1, winner=0, **ended) for table in tables]
    stock.store_hands(db, hands, [[]] * size)
    room = act(guest, room, "resign")
    guest.client.get("/me/")  # count the backlog now, as real play would have done bit by bit
    return guest, room
