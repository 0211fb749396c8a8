"""The largest tournament, beside ordinary tables: a whole round, and the start of the next."""

import asyncio
import random
import time
from collections import defaultdict

from asgiref.sync import sync_to_async

from games.conquian import HouseRules

from . import report
from .meters import percentile
from .pacing import PACE, Pacing, warm
from .phones import Entrant, Phone
from .players import TableParty, at_tables
from .servers import running_site

ENTRANTS, TABLES, HANDS = 128, 100, 2
SECONDS_ALONE = 60
TIME_TO_SEE_THE_RESULT = 8  # as in tournament-strip.js


class Finished(Exception):
    pass


class Pair(TableParty):
    """Two phones, which have their table open already."""

    def __init__(self, site, phones):
        super().__init__(site, phones[0].slug, [], HouseRules())
        self.phones = sorted(phones, key=lambda phone: phone.position)
        self.pages = [phone.table for phone in self.phones]

    async def _rematch(self):
        if self.hand == HANDS:
            raise Finished
        await super()._rematch()

    async def play(self):
        try:
            await asyncio.sleep(random.uniform(0, PACE))
            while True:
                await self.move()
                await asyncio.sleep(PACE)
        except Finished:
            await asyncio.sleep(TIME_TO_SEE_THE_RESULT)
            await asyncio.gather(*(phone.wait_for_a_table() for phone in self.phones))


async def tournament(options):
    title = f"tournament: {ENTRANTS} entrants beside {TABLES} tables, a move every {PACE} s"
    report.heading(f"{title}. The ordinary tables' moves:", report.MOVE_COLUMNS)
    with running_site(options) as site:
        await warm(site)
        async with at_tables(site, TABLES) as parties, Pacing(parties) as pacing:
            await asyncio.sleep(PACE)

            async def measure(label, work):
                with pacing.measured(site) as meter:
                    outcome = await work
                report.moves(label, meter)
                return meter.latencies, outcome

            await measure("alone", asyncio.sleep(options.seconds or SECONDS_ALONE))
            organiser, phones = await _gather(site)
            starting, first = await measure("round 1 begins", _begin(organiser, phones, "start"))
            playing, _ = await measure("it is played", _play_round(site, phones))
            _, second = await measure("round 2 begins", _begin(organiser, phones, "next"))
            for phone in phones:
                phone.close()
    whole = percentile(starting + playing, 99)
    report.note(f"Over the whole round, its start included, their p99 is {report.ms(whole)} ms")
    report.note(
        f"The last entrant sees cards {first:.2f} s after the organiser's press in round 1, "
        f"and {second:.2f} s after it in round 2"
    )


async def _gather(site):
    organiser, phones = Phone(site), [Entrant(site) for _ in range(ENTRANTS)]
    organiser.tournament = await organiser.submit("/tournaments/", rounds=2, hands=HANDS)
    invitation = await organiser.invitation(organiser.tournament)
    for number, phone in enumerate(phones):
        phone.tournament = await phone.submit(invitation, name=f"Socio {number}")
        await phone.wait_for_a_table()
    await asyncio.sleep(5)
    return organiser, phones


async def _begin(organiser, phones, do):
    """Seconds from the press until the last phone has its table's page."""
    pressed_at = time.perf_counter()
    async with asyncio.timeout(90):
        _, *shown_at = await asyncio.gather(
            organiser.submit(organiser.tournament, do=do), *(phone.follow() for phone in phones)
        )
    await asyncio.sleep(1)  # so that the moves that it held up are counted here
    return max(shown_at) - pressed_at


async def _play_round(site, phones):
    at_table = defaultdict(list)
    for phone in phones:
        at_table[phone.slug].append(phone)
    pairs = [await sync_to_async(Pair)(site, two) for two in at_table.values()]
    await asyncio.gather(*(pair.play() for pair in pairs))
    await asyncio.sleep(2)
