"""Whether an old room or guest costs more than a new one. Requests run in this process."""

import asyncio
import time
from collections import defaultdict
from datetime import timedelta
from statistics import median

from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from games.days import today
from games.policies import Kind
from games.practice.models import NUMBERS
from games.rooms import lines
from games.tables.models import Ending, HandRow, MatchWin, Participant, Stage, TableRow
from games.tables.reading import load
from lobby import sweep
from tests.games.tables.hands import DRAWN
from tests.tables import act, fields, gather, new_guest, restack, url

from . import report, stock
from .hands import shuffled

DAYS, HANDS_A_DAY, HANDS_A_MATCH = 365, 10, 5
ROOM_ROUNDS = 40  # each makes one pass, and the stock lasts for 48
LIFETIMES = (200, 2000)  # how many finished tables a guest has, and hands their private table has
LIFETIME_ROUNDS = 5
LONG_AGO = timedelta(days=1)


async def room(options):
    title = f"room: CPU ms, new and after {DAYS * HANDS_A_DAY:,} hands with a full list of talk"
    report.heading(title, ("new", "old", "ratio"))

    def turns():
        rooms = {age: [_room(age, over=over) for over in (False, True)] for age in (0, DAYS)}
        for age in list(rooms) * ROOM_ROUNDS:
            yield age, _rooms_deeds(*rooms[age])

    await asyncio.to_thread(_compare, turns())


async def lifetime(options):
    columns = (*(f"{size:,}" for size in LIFETIMES), "ratio")
    report.heading("lifetime: CPU ms, by a guest's finished tables and a room's hands", columns)
    turns = ((size, _veterans_deeds(*_veteran(size))) for size in LIFETIMES * LIFETIME_ROUNDS)
    await asyncio.to_thread(_compare, turns)


def _compare(turns):
    """Each turn is a history's size and the deeds to time at it. Prints each deed's medians."""
    call_command("migrate", verbosity=0)
    costs = defaultdict(lambda: defaultdict(list))
    for size, deeds in turns:
        for label, deed in deeds:
            start = time.process_time()
            response = deed()
            costs[label][size].append(time.process_time() - start)
            assert getattr(response, "status_code", 200) < 400, label
    for label, by_size in costs.items():
        report.ratio(label, *map(median, by_size.values()))


def _rooms_deeds(playing, over):
    table, family = playing
    table = load(pk=table.id)
    mover = family[table.mover.position].client
    yield "page in a hand", lambda: mover.get(url(table))
    yield "move", lambda: mover.post(url(table), fields(table, "pass"))
    ended, (host, *_) = over
    yield "page afterwards", lambda: host.client.get(url(ended))


@transaction.atomic
def _room(days, *, over):
    family = [new_guest() for _ in range(3)]
    table = restack(gather(*family, target=3), DRAWN)
    if days:
        past = _add_past(table, days * HANDS_A_DAY)
        for n, hand in enumerate(past[: days * len(NUMBERS)]):  # every day's deals
            day = today() - timedelta(days=n // len(NUMBERS))
            Participant.objects.filter(hand=hand).update(day=day, skill=0.1)
        for number in range(lines.MOST_KEPT):
            lines.add(table.id, family[number % 3].pk, text=f"{number} " + "palabra " * 14)
    for guest in family[1:] if over else ():
        act(guest, table, "resign")
    return load(pk=table.id), family


def _veterans_deeds(guest, room):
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
    yield "chores", sweep.do_chores
    yield "forget me", lambda: post("/me/forget/")


@transaction.atomic
def _veteran(size):
    """Make a guest with `size` finished tables, and a private table with `size` earlier hands."""
    guest, db = new_guest(), "default"
    room = gather(guest, "easy", target=3)
    _add_past(room, size)
    tables = stock.store(
        db, [TableRow(kind=Kind.COMPUTER, stage=Stage.BETWEEN_HANDS) for _ in range(size)]
    )
    stock.store_seats(db, tables, [[guest]] * size, level="hard")
    TableRow.objects.filter(pk__gte=tables[0].pk).update(active_at=timezone.now() - LONG_AGO)
    hands = [_won(table_id=table.pk, number=1, winner=0) for table in tables]
    stock.store_hands(db, hands, [[]] * size)
    room = act(guest, room, "resign")
    return guest, room


def _add_past(table, count):
    """Store earlier hands and matches at a table, won by each seat in turn. Returns the hands."""
    seats = len(table.players)
    HandRow.objects.filter(table=table.id).update(number=count + 1, match=count)
    TableRow.objects.filter(pk=table.id).update(match=count)
    here = {"table_id": table.id, "kind": table.kind}
    past = [
        _won(number=n + 1, match=n // HANDS_A_MATCH, winner=n % seats, **here) for n in range(count)
    ]
    stock.store_hands("default", past, [[]] * count)
    won = count // HANDS_A_MATCH // seats
    for player in table.players:
        if player.guest_id:
            wins = [MatchWin(table_id=table.id, guest_id=player.guest_id) for _ in range(won)]
            stock.store("default", wins)
    return past


def _won(**hand):
    return HandRow(leader=0, deck=shuffled(), ending=Ending.WON, ended_at=timezone.now(), **hand)
