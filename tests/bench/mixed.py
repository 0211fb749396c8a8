"""Tables of each size and against hard, on one server: what each costs, and how it slows others."""

import asyncio

from games.models import Level

from . import report
from .meters import Meter
from .paced import warm
from .pacing import Pacing
from .players import at_tables
from .servers import running_site

TABLES = 100  # tables of two people; each other kind in turn adds as many again
SECONDS = 12
KINDS = {
    "three people": {"players": 3},
    "four people": {"players": 4},
    "against hard": {"level": Level.HARD},
    "against 3 hard": {"players": 4, "level": Level.HARD},
}


async def mixed(options):
    count, seconds, pace = options.tables or TABLES, options.seconds or SECONDS, options.pace
    title = f"mixed: {count} tables of two, alone and then beside {count} of another kind"
    report.heading(title, (*report.WAIT_COLUMNS, "two's p99", "server busy", "KB a pass"))
    with running_site(options) as site:
        await warm(site)
        async with at_tables(site, count) as twos:
            await _measure("two people", site, [twos], pace, seconds)
            for label, kind in KINDS.items():
                async with at_tables(site, count, **kind) as others:
                    await _measure(label, site, [twos, others], pace, seconds)
    report.play(twos)


async def _measure(label, site, groups, pace, seconds):
    """Play all the groups at once, and print a row for the last. The first is the tables of two."""
    pacings = [Pacing(parties, pace) for parties in groups]

    async def play(pacing):
        async with pacing:
            await asyncio.sleep(seconds)

    with Meter(site).running() as meter:
        await asyncio.gather(*map(play, pacings))
    report.row(
        label,
        *report.waits(pacings[-1].latencies),
        report.waits(pacings[0].latencies)[1],
        f"{meter.server_cpu / meter.wall:.0%}",
        report.pass_size(groups[-1]),
    )
