"""As many moves as the site can take, beside as many as a bare Channels echo can."""

import asyncio
import time

from . import report
from .meters import Meter
from .players import at_echo, at_tables, timed_move
from .servers import Echo, running_site

# Enough to keep a server busy, and for 1,900 moves a second within the limit on each socket.
# More would flatter the site, because the echo's layer scans every channel on each message.
TABLES = 32
SECONDS = 18
ROUNDS = 6  # the two take turns, so that a noisy spell falls on both


async def saturation(options):
    count, seconds = options.tables or TABLES, options.seconds or SECONDS
    report.heading(f"saturation: {count} tables, {seconds} s each", report.MOVE_COLUMNS)
    with running_site(options) as site, Echo() as echo:
        async with at_tables(site, count) as tables, at_echo(echo, count) as echoes:
            ours, bare = Meter(site), Meter(echo)
            await _flat_out(tables, seconds / ROUNDS, Meter(site))  # to warm up
            await _flat_out(echoes, seconds / ROUNDS, Meter(echo))
            ratios = []
            for _ in range(ROUNDS):
                rate = await _flat_out(tables, seconds / ROUNDS, ours)
                ratios.append(rate / await _flat_out(echoes, seconds / ROUNDS, bare))
    report.moves("manita", ours)
    report.moves("bare echo", bare)
    report.note(
        f"manita makes {ours.rate / bare.rate:.2f} of the echo's moves a second "
        f"({min(ratios):.2f} to {max(ratios):.2f} by round; {bare.cost / ours.cost:.2f} by CPU)"
    )
    report.play(tables)


async def _flat_out(pairs, seconds, meter):
    """Each table moves as soon as its last move has arrived. Returns this round's rate."""
    start, before = time.perf_counter(), meter.count

    async def play(pair):
        while time.perf_counter() < start + seconds:
            meter.latencies.append(await timed_move(pair))

    with meter.running():
        await asyncio.gather(*map(play, pairs))
    return (meter.count - before) / (time.perf_counter() - start)
