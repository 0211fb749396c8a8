"""How long an upgrade from each release takes, and how much disk it needs meanwhile."""

import asyncio
import time
from contextlib import suppress

from tests.servers import ROOT

from . import report, stock
from .servers import Site

RELEASES = {"1.0": "94552f7", "1.1": "9d3727f"}
HANDS = 20_000


async def upgrade(options):
    report.heading(f"upgrade: {HANDS:,} finished hands", ("seconds", "MB before", "MB more"))
    for version, commit in RELEASES.items():
        site = Site(commit)
        site.start().stop()  # it makes its database
        stock.by_its_own_code(site, "finished_hands", HANDS)
        site.root = ROOT
        sizes, start = [_size(site.folder)], time.perf_counter()
        starting = asyncio.create_task(asyncio.to_thread(site.start))
        try:
            while not (await asyncio.wait([starting], timeout=0.05))[0]:
                sizes.append(_size(site.folder))
            seconds = time.perf_counter() - start
            starting.result()
        finally:
            site.stop()
        megabytes = map(report.megabytes, (sizes[0], max(sizes) - sizes[0]))
        report.row(f"from {version}", f"{seconds:.1f}", *megabytes)


def _size(folder):
    """The database with its log, and the copies."""
    total = 0
    for file in (*folder.glob("manita.sqlite3*"), *folder.glob("backups/**/*")):
        with suppress(FileNotFoundError):  # a draft has just been given its name
            total += file.stat().st_size
    return total
