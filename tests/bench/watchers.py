"""What a crowd of watchers costs a table's players, and the server."""

import asyncio
import time

from games.guests.identity import new_token

from . import report
from .meters import Meter, percentile
from .pages import Page
from .players import PAUSE, all_shown, at_tables, connected, timed_move
from .servers import running_site

WATCHERS = 200
SECONDS = 16
ROUNDS = 4  # measured rounds for each table, after one to warm up


async def watchers(options):
    seconds = (options.seconds or SECONDS) / ROUNDS / 2
    report.heading(f"watchers: a table with none, and one with {WATCHERS}", report.MOVE_COLUMNS)
    with running_site(options) as site:
        async with at_tables(site, 2) as (quiet, watched):
            crowd = [Page(site, watched.slug, new_token()) for _ in range(WATCHERS)]
            async with connected(crowd):
                for rounds in (1, ROUNDS):
                    without, among = Meter(site), Meter(site)
                    for _ in range(rounds):
                        await _play(quiet, [], without, seconds)
                        await _play(watched, crowd, among, seconds)
    report.moves("none", without)
    report.moves(f"{WATCHERS} watchers", among)
    added = [percentile(among.latencies, n) - percentile(without.latencies, n) for n in (50, 99)]
    report.note(
        f"they add {report.ms(added[0])} ms to the players' wait ({report.ms(added[1])} at p99), "
        f"and {report.ms(among.cost - without.cost)} ms of CPU to a move"
    )


async def _play(party, crowd, meter, seconds):
    end = time.perf_counter() + seconds
    with meter.running():
        while time.perf_counter() < end:
            meter.latencies.append(await timed_move(party))
            await all_shown(crowd, party.version)
            await asyncio.sleep(PAUSE)
