"""The largest tournament, beside ordinary tables: a whole round, and the start of the next."""

import asyncio
import random
import re
import time
from collections import defaultdict
from timeit import repeat

from asgiref.sync import sync_to_async

from games.conquian import HouseRules
from games.models import Kind, Status, Table
from lobby.tournaments.models import Entrant, Pairing, Tournament
from lobby.tournaments.pages import parts
from lobby.tournaments.pages.facts import Attendance
from lobby.tournaments.sheet import read_sheet

from . import report
from .meters import Meter, percentile
from .paced import warm
from .pacing import Pacing
from .phones import Phone
from .players import TableParty, at_tables
from .servers import running_site
from .stock import store

ENTRANTS, TABLES, HANDS = 128, 100, 2
SECONDS_ALONE = 60
TIME_TO_SEE_THE_RESULT = 8  # as in tournament-strip.js


class Finished(Exception):
    pass


class Pair(TableParty):
    """Two phones, which have their table open already."""

    def __init__(self, site, phones):
        super().__init__(site, phones[0].address, [], HouseRules())
        self.phones = sorted(phones, key=lambda phone: phone.position)
        self.pages = [phone.table for phone in self.phones]

    async def _rematch(self):
        if self.hand == HANDS:
            raise Finished
        await super()._rematch()

    async def play(self, pace):
        try:
            await asyncio.sleep(random.uniform(0, pace))
            while True:
                await self.move()
                await asyncio.sleep(pace)
        except Finished:
            await asyncio.sleep(TIME_TO_SEE_THE_RESULT)
            await asyncio.gather(*(phone.wait_for_a_table() for phone in self.phones))


async def tournament(options):
    count, pace = options.tables or TABLES, options.pace
    title = f"tournament: {ENTRANTS} entrants beside {count} tables, a move every {pace:g} s"
    report.heading(f"{title}. The ordinary tables' moves:", report.MOVE_COLUMNS)
    with running_site(options) as site:
        await warm(site)
        async with at_tables(site, count) as parties, Pacing(parties, pace) as pacing:
            await asyncio.sleep(pace)

            async def measure(label, work):
                with Meter(site).running() as meter:
                    pacing.latencies = meter.latencies
                    outcome = await work
                report.moves(label, meter)
                pacing.latencies = []
                return meter, outcome

            alone, _ = await measure("alone", asyncio.sleep(options.seconds or SECONDS_ALONE))
            organiser, phones = await _gather(site)
            first, starts = await measure("round 1 begins", _begin(organiser, phones, "start"))
            playing, _ = await measure("it is played", _play_round(site, phones, pace))
            _, later = await measure("round 2 begins", _begin(organiser, phones, "next"))
            for phone in phones:
                phone.close()
        whole = percentile([*first.latencies, *playing.latencies], 99)
        report.note(
            f"Over the whole round, its start included, their p99 is {report.ms(whole)} ms: "
            f"{whole / percentile(alone.latencies, 99):.2f} of what it is alone"
        )
        for number, (shown, playable) in enumerate((starts, later), start=1):
            report.note(
                f"Round {number}: the last entrant sees cards {shown:.2f} s after the organiser's "
                f"press, and has the table's socket after {playable:.2f} s"
            )
        received = sum(phone.received for phone in phones) / len(phones) / 1000
        report.note(f"The tournament pushed {received:.0f} KB to a phone")
        report.heading("standings after nine rounds, read and drawn", ("ms", "ms an entrant"))
        for size in (16, 32, 64, 128):
            seconds = await sync_to_async(_time_standings)(site.db, size)
            report.row(f"{size} entrants", report.ms(seconds), report.ms(seconds / size))


async def _gather(site):
    organiser, phones = Phone(site), [Phone(site) for _ in range(ENTRANTS)]
    organiser.tournament = await organiser.submit("/tournaments/", rounds=2, hands=HANDS)
    _head, page = await organiser.request(organiser.tournament)
    invitation = re.search(r'data-invite="http://[^/]+([^"]+)', page)[1]
    for number, phone in enumerate(phones):
        phone.tournament = await phone.submit(invitation, name=f"Socio {number}")
        await phone.wait_for_a_table()
    await asyncio.sleep(5)
    return organiser, phones


async def _begin(organiser, phones, do):
    """Seconds from the press until the last phone has its table's page, and its socket."""
    pressed_at = time.perf_counter()
    async with asyncio.timeout(90):
        _, *times = await asyncio.gather(
            organiser.submit(organiser.tournament, do=do), *(phone.follow() for phone in phones)
        )
    await asyncio.sleep(1)  # so that the moves that it held up are counted here
    return [max(each) - pressed_at for each in zip(*times, strict=True)]


async def _play_round(site, phones, pace):
    at_table = defaultdict(list)
    for phone in phones:
        at_table[phone.address].append(phone)
    pairs = [await sync_to_async(Pair)(site, two) for two in at_table.values()]
    await asyncio.gather(*(pair.play(pace) for pair in pairs))
    await asyncio.sleep(2)


def _time_standings(db, size):
    row = Tournament.objects.using(db).create(rounds_asked=9, rounds=9, round=9, hands=4)
    entrants = store(db, [Entrant(tournament=row, name=f"Socio {n}") for n in range(size)])
    for number in range(1, 10):
        random.shuffle(entrants)
        tables = store(db, [Table(kind=Kind.ARRANGED, status=Status.CLOSED) for _ in entrants[::2]])
        seated = enumerate(zip(tables, entrants[::2], entrants[1::2], strict=True))
        store(
            db,
            [
                Pairing(None, row.pk, number, n, table.pk, one.pk, other.pk, random.randint(0, 8))
                for n, (table, one, other) in seated
            ],
        )

    def read_and_draw():
        return parts.of_page(read_sheet(row), Attendance(), "")["standings"].draw()

    return min(repeat(read_and_draw, number=1, repeat=10))
