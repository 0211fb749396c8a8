"""Whether an old room costs more than a new one. Requests run in this process, for CPU time."""

import asyncio
import time
from collections import defaultdict
from datetime import timedelta
from statistics import median

from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from games.models import Ending, Hand, MatchWins, Participant, Table
from games.practice.daily.deals import NUMBERS, today
from games.rooms import lines
from games.tables.reading import load
from tests.games.tables.hands import DRAWN
from tests.tables import act, fields, gather, new_guest, restack, url

from . import report, stock
from .hands import shuffled

DAYS, HANDS_A_DAY, HANDS_A_MATCH = 365, 10, 5
ROUNDS = 40  # each makes one pass, and the stock lasts for 48


async def room(options):
    title = f"room: CPU ms, new and after {DAYS * HANDS_A_DAY:,} hands with a full list of talk"
    report.heading(title, ("new", "old", "ratio"))
    for label, costs in (await asyncio.to_thread(_measure)).items():
        new, old = map(median, costs.values())
        report.row(label, report.ms(new), report.ms(old), f"{old / new:.2f}")


def _measure():
    call_command("migrate", verbosity=0)
    rooms = {age: [_room(age, over=over) for over in (False, True)] for age in (0, DAYS)}
    costs = defaultdict(lambda: defaultdict(list))
    for age in list(rooms) * ROUNDS:
        for label, deed in _deeds(*rooms[age]):
            start = time.process_time()
            response = deed()
            costs[label][age].append(time.process_time() - start)
            assert response.status_code < 400, label
    return costs


def _deeds(playing, over):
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
        _add_past(table, days)
        for number in range(lines.MOST_KEPT):
            lines.add(table.id, family[number % 3].pk, text=f"{number} " + "palabra " * 14)
    for guest in family[1:] if over else ():
        act(guest, table, "resign")
    return load(pk=table.id), family


def _add_past(table, days):
    """Hands at the table, and for each member every day's deals."""
    count, now = days * HANDS_A_DAY, timezone.now()
    ended = {"leader": 0, "deck": shuffled(), "ending": Ending.WON, "ended_at": now}
    Hand.objects.filter(table=table.id).update(number=count + 1, match=count)
    Table.objects.filter(pk=table.id).update(has_champion=True, match=count)
    past = [
        Hand(
            table_id=table.id,
            kind=table.kind,
            number=n + 1,
            match=n // HANDS_A_MATCH,
            winner=n % 3,
            **ended,
        )
        for n in range(count)
    ]
    stock.store_hands("default", past, [[]] * count)
    for player in table.players:
        won = count // HANDS_A_MATCH // 3
        MatchWins.objects.create(table_id=table.id, guest_id=player.guest_id, count=won)
    for n, hand in enumerate(past[: days * len(NUMBERS)]):
        day = today() - timedelta(days=n // len(NUMBERS))
        Participant.objects.filter(hand=hand).update(day=day, skill=0.1)
