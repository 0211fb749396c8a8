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
    count, seconds = options.tables or TABLES, options.seconds or SECONDS
    report.heading(f"saturation: {count} tables, {seconds} s each", report.MOVE_COLUMNS)
    async with AsyncExitStack() as stack:
        runs = {}
        for commit in (None, *options.against):
            site = stack.enter_context(running_site(options, commit))
            runs[site.name] = Meter(site), await stack.enter_async_context(at_tables(site, count))
        echo = stack.enter_context(Echo())
        runs["bare echo"] = Meter(echo), await stack.enter_async_context(at_echo(echo, count))
        for meter, parties in runs.values():
            warming = Meter(meter.server)
            while warming.count < WARM_UP:
                await _flat_out(warming, parties, 0.2)

        async def turn(meter, parties):
            with frozen(other.server for other, _ in runs.values() if other is not meter):
                return await _flat_out(meter, parties, TURN_SECONDS)

        rounds = [
            {name: await turn(*run) for name, run in runs.items()}
            for _ in range(seconds // TURN_SECONDS)
        ]
    for name, (meter, _parties) in runs.items():
        report.moves(name, meter)
    ours, parties = runs.pop("manita")
    for name, (theirs, _parties) in runs.items():
        ratios = [rates["manita"] / rates[name] for rates in rounds]
        report.note(
            f"manita makes {ours.rate / theirs.rate:.2f} of the moves a second of {name} ("
            f"{min(ratios):.2f}-{max(ratios):.2f} by round; {theirs.cost / ours.cost:.2f} by CPU)"
        )
    report.play(parties)


async def _flat_out(meter, parties, seconds):
    """Each table moves as soon as its last move has arrived. Returns this round's rate."""
    start, before = time.perf_counter(), meter.count

    async def play(party):
        while time.perf_counter() < start + seconds:
            meter.latencies.append(await timed_move(party))

    with meter.running():
        await asyncio.gather(*map(play, parties))
    return (meter.count - before) / (time.perf_counter() - start)
