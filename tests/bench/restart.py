"""Kill the server under its sockets, start it again, and time their return."""

import asyncio
import time

from . import report
from .meters import cpu_seconds, percentile
from .players import all_shown, at_tables
from .servers import running_site

TABLES = 500


async def restart(options):
    count = options.tables or TABLES
    columns = ("started s", "half back s", "all back s", "server s", "client s")
    report.heading(f"restart: {2 * count} sockets, after kill -9", columns)
    with running_site(options) as site:
        async with at_tables(site, count) as parties:
            pages = [page for party in parties for page in party.pages]
            start, client_start = time.perf_counter(), time.process_time()
            site.stop(kill=True)
            await asyncio.to_thread(site.start)  # the pages keep trying meanwhile
            started = time.perf_counter() - start
            while any(page.updated_at < start and page.version >= 0 for page in pages):
                await asyncio.sleep(0.01)  # a page that has not yet noticed still shows its table
            try:
                back = [moment - start for moment in await all_shown(pages)]
            except TimeoutError:
                count = sum(page.version >= 0 for page in pages)
                report.note(f"FAILED: {count} were back after {time.perf_counter() - start:.0f} s")
                return
            spent = (cpu_seconds(site), time.process_time() - client_start)
            await asyncio.gather(*(party.move() for party in parties))  # and play can go on
    figures = (started, percentile(back, 50), max(back), *spent)
    report.row("manita", *(f"{figure:.1f}" for figure in figures))
    report.play(parties)
