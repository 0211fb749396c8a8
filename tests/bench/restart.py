"""Kill the server under its sockets, start it again, and time their return."""

import asyncio
import time

from . import report
from .players import all_shown, at_tables
from .servers import running_site

TABLES = 500


async def restart(options):
    report.heading(f"restart: {2 * TABLES} sockets, after kill -9", ("all back s",))
    with running_site(options) as site:
        async with at_tables(site, TABLES) as parties:
            pages = [page for party in parties for page in party.pages]
            start = time.perf_counter()
            site.process.kill()
            site.process.wait()
            await asyncio.to_thread(site.start)  # the pages keep trying meanwhile
            while any(page.updated_at < start and page.version >= 0 for page in pages):
                await asyncio.sleep(0.01)  # a page that has not yet noticed still shows its table
            report.row("manita", f"{max(await all_shown(pages)) - start:.1f}")
            await asyncio.gather(*(party.move() for party in parties))  # and play can go on
