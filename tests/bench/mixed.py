"""Tables of each size and against hard, on one server: what each costs, and how it slows others."""

import asyncio
from statistics import fmean

from games.house_rules import Level

from . import report
from .meters import percentile
from .pacing import Pacing, warm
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
    seconds = options.seconds or SECONDS
    title = f"mixed: {TABLES} tables of two, alone and then beside {TABLES} of another kind"
    report.heading(title, ("p99 ms", "two's p99", "KB a pass"))
    with running_site(options) as site:
        await warm(site)
        async with at_tables(site, TABLES) as twos:
            alone = await _p99(twos, seconds)
            report.row("two people", alone, alone, _pass_size(twos))
            for label, kind in KINDS.items():
                async with at_tables(site, TABLES, **kind) as others:
                    waits = await asyncio.gather(_p99(others, seconds), _p99(twos, seconds))
                    report.row(label, *waits, _pass_size(others))


async def _p99(parties, seconds):
    async with Pacing(parties) as pacing:
        await asyncio.sleep(seconds)
    return report.ms(percentile(pacing.latencies, 99))


def _pass_size(parties):
    """The mean, in KB, of what one page was pushed for a pass."""
    return f"{fmean(size for party in parties for size in party.pass_sizes) / 1000:.2f}"
