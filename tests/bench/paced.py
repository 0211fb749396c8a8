"""Many tables at a human pace: how long a move takes to arrive, and the memory for each socket."""

import asyncio
from itertools import chain

from games.models import Participant

from . import report
from .meters import Meter, percentile, rss
from .pacing import Pacing
from .players import at_tables
from .servers import running_site

TABLES = 500
SECONDS = 30
ROUNDS = 4
SOAK_SECONDS = 1800
SOAK_ROWS = 10


async def paced(options):
    """Beside other commits there are several rounds, so that a slow spell falls on them all."""
    latencies = {commit: [] for commit in (None, *options.against)}
    order, seconds = list(latencies), options.seconds or SECONDS
    for _ in range(ROUNDS if options.against else 1):
        for commit in order:
            meter = await _run(f"paced, {commit or 'manita'}", options, seconds, 1, commit)
            latencies[commit].append(meter.latencies)
        order.reverse()
    if options.against:
        report.heading(f"paced, all {ROUNDS} rounds", (*report.WAIT_COLUMNS, "p99 by round"))
        for commit, rounds in latencies.items():
            by_round = " ".join(f"{percentile(each, 99) * 1000:.0f}" for each in rounds)
            report.row(commit or "manita", *report.waits([*chain(*rounds)]), by_round)


async def soak(options):
    await _run("soak", options, options.seconds or SOAK_SECONDS, rows=SOAK_ROWS)


async def _run(name, options, seconds, rows, commit=None):
    count, pace = options.tables or TABLES, options.pace
    title = f"{name}: {count} tables, a move every {pace:g} s, for {seconds} s"
    report.heading(title, (*report.MOVE_COLUMNS, "RSS MB"))
    with running_site(options, commit) as site:
        await warm(site)
        idle = rss(site)
        async with at_tables(site, count) as parties, Pacing(parties, pace) as pacing:
            await asyncio.sleep(pace)  # every table is under way
            sizes = []
            for number in range(1, rows + 1):
                with Meter(site).running() as meter:
                    pacing.latencies = meter.latencies
                    await asyncio.sleep(seconds / rows)
                    if number == rows:  # a move still on its way may be the slowest of all
                        await pacing.finish()
                sizes.append(rss(site))
                label = f"to {number * seconds / rows:g} s"
                report.moves(label, meter, report.megabytes(sizes[-1]))
        if not commit:
            await _note_reviews(site)
    report.note(
        f"{(sizes[-1] - idle) / (2 * count) / 1000:.1f} KB a socket, "
        f"over {report.megabytes(idle)} MB when warm and idle; "
        f"{report.pass_size(parties)} KB pushed to a page for a pass"
    )
    if rows > 1:
        report.note(
            f"RSS grew {report.megabytes(sizes[-1] - sizes[0])} MB after the first row, "
            f"and {report.megabytes(sizes[-1] - sizes[rows // 2 - 1])} MB in the second half"
        )
    report.play(parties)
    return meter


async def _note_reviews(site):
    finished = Participant.objects.using(site.db).exclude(hand__ending="")
    done, waiting = [await finished.filter(reviewed=each).acount() for each in (True, False)]
    report.note(f"{done} players' hands were reviewed during play, and {waiting} are waiting")


async def warm(site):
    """Play a few tables, so that the server loads its code and templates.

    They are few, so that the memory that they free cannot hide what the measured tables need.
    """
    async with at_tables(site, 8) as parties, Pacing(parties, 0.05):
        await asyncio.sleep(3)
    await asyncio.sleep(0.5)
