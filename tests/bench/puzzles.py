"""How long the next puzzle takes, and what a crowd that asks for puzzles costs a table.

A solved puzzle links straight to the next one's page. A skip needs a search first.
"""

import asyncio
import time
from itertools import product

from games.bots.puzzles import Difficulty, Task

from . import report
from .meters import timed
from .phones import Phone
from .players import PAUSE, at_tables, timed_move
from .servers import running_site

TAPS = 20  # for each task at each difficulty
CROWD = 14
ROUNDS, SECONDS = 4, 2  # with the crowd, and as many without


async def puzzles(options):
    with running_site(options) as site:
        await _one_at_a_time(site)
        await _beside_a_crowd(site)


async def _one_at_a_time(site):
    report.heading("puzzles: one at a time, in ms", ("its page", "the search"))
    await Phone(site).get(await Phone(site).redirect("/puzzles/"))
    searches, pages = [], []
    for level, task, _tap in product(Difficulty, Task, range(TAPS)):
        phone, start = Phone(site), time.perf_counter()
        puzzle = await phone.redirect(f"/puzzles/?after={task}&level={level}")
        searches.append(time.perf_counter() - start)
        pages.append(await timed(phone.get(puzzle)))
    report.row("at worst", report.ms(max(pages)), report.ms(max(searches)))


async def _beside_a_crowd(site):
    async def keep_asking(end):
        while time.perf_counter() < end:
            await Phone(site).redirect("/puzzles/?level=hard")

    report.heading(f"puzzles: a move, while {CROWD} keep asking for hard ones", report.WAIT_COLUMNS)
    waits = {0: [], CROWD: []}
    async with at_tables(site, 1) as [party]:
        for _round, askers in product(range(ROUNDS), waits):
            end = time.perf_counter() + SECONDS
            asking = asyncio.gather(*(keep_asking(end) for _ in range(askers)))
            while time.perf_counter() < end:
                waits[askers].append(await timed_move(party))
                await asyncio.sleep(PAUSE)
            await asking
    report.row("alone", *report.waits(waits[0]))
    report.row("beside them", *report.waits(waits[CROWD]))
