"""Many tables at a human pace: how long a move takes to arrive, and the memory for each socket."""

import asyncio

from games.tables.models import Participant

from . import report
from .meters import rss
from .pacing import PACE, Pacing, warm
from .players import at_tables
from .servers import running_site

SECONDS = 30
ROUNDS = 4
READINGS = 10  # of the memory, evenly spaced


async def paced(options):
    """Beside other commits there are several rounds, so that a slow spell falls on them all."""
    latencies = {commit: [] for commit in (None, *options.against)}
    order = list(latencies)
    for _ in range(ROUNDS if options.against else 1):
        for commit in order:
            latencies[commit] += await _run(options, commit)
        order.reverse()
    if options.against:
        report.heading(f"paced, all {ROUNDS} rounds", report.WAIT_COLUMNS)
        for commit, waits in latencies.items():
            report.row(commit or "manita", *report.waits(waits))


async def _run(options, commit):
    count, seconds = options.tables, options.seconds or SECONDS
    title = f"paced: {count} tables, a move every {PACE} s, for {seconds} s"
    report.heading(title, report.MOVE_COLUMNS)
    with running_site(options, commit) as site:
        await warm(site)
        idle, sizes = rss(site), []
        async with at_tables(site, count) as parties, Pacing(parties) as pacing:
            await asyncio.sleep(PACE)  # every table is under way
            with pacing.measured(site) as meter:
                for _ in range(READINGS):
                    await asyncio.sleep(seconds / READINGS)
                    sizes.append(await asyncio.to_thread(rss, site))  # or the pages would wait
                await pacing.finish()  # a move still on its way may be the slowest of all
        report.moves(site.name, meter)
        await _note_reviews(site)
    first, middle, last = sizes[0], sizes[READINGS // 2 - 1], sizes[-1]
    report.note(
        f"{(last - idle) / (2 * count) / 1000:.1f} KB a socket, "
        f"over {report.megabytes(idle)} MB when warm and idle"
    )
    report.note(
        f"During play it grew {report.megabytes(last - first)} MB on {report.megabytes(first)}, "
        f"{report.megabytes(last - middle)} of that in the second half"
    )
    return meter.latencies


async def _note_reviews(site):
    finished = Participant.objects.using(site.db).exclude(hand__ending="")
    done, waiting = [await finished.filter(reviewed=each).acount() for each in (True, False)]
    report.note(f"{done} players' hands were reviewed during play, and {waiting} are waiting")
