"""As many moves as the site can take, beside a bare Channels echo and any other commits."""

import asyncio
import time
from contextlib import AsyncExitStack

from . import report
from .meters import Meter, frozen
from .players import at_echo, at_tables, timed_move
from .servers import Echo, running_site

# This many tables keep a server busy, and allow 1,900 moves a second within each socket's rate
# limit. More would flatter the site, because the echo's channel layer scans every channel on each
# message.
TABLES = 32
SECONDS = 18
# The servers take turns of a second, so that a noisy spell falls on them all. With longer turns,
# the pages of one that is frozen would give up on it.
TURN_SECONDS = 1
WARM_UP = 1000  # moves


async def saturation(options):
    seconds = options.seconds or SECONDS
    report.heading(f"saturation: {TABLES} tables, {seconds} s each", report.MOVE_COLUMNS)
    async with AsyncExitStack() as stack:
        runs = {}
        for commit in (None, *options.against):
            site = stack.enter_context(running_site(options, commit))
            runs[site.name] = Meter(site), await stack.enter_async_context(at_tables(site, TABLES))
        echo = stack.enter_context(Echo())
        runs["bare echo"] = Meter(echo), await stack.enter_async_context(at_echo(echo, TABLES))
        for meter, parties in runs.values():
            warming = Meter(meter.server)
            while warming.count < WARM_UP:
                await _flat_out(warming, parties, 0.2)
        for _ in range(seconds // TURN_SECONDS):
            for meter, parties in runs.values():
                with frozen(other.server for other, _ in runs.values() if other is not meter):
                    await _flat_out(meter, parties, TURN_SECONDS)
    for name, (meter, _parties) in runs.items():
        report.moves(name, meter)
    ours, _parties = runs.pop("manita")
    for name, (theirs, _parties) in runs.items():
        report.note(f"manita makes {ours.rate / theirs.rate:.2f} of the moves a second of {name}")


async def _flat_out(meter, parties, seconds):
    """Each table moves as soon as its last move has arrived."""
    end = time.perf_counter() + seconds

    async def play(party):
        while time.perf_counter() < end:
            meter.latencies.append(await timed_move(party))

    with meter.running():
        await asyncio.gather(*map(play, parties))
