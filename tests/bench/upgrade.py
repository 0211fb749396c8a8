"""How long an upgrade from each release takes, and how much disk it needs meanwhile."""

import asyncio
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from tests.servers import ROOT

from . import report
from .servers import running_site

RELEASES = ("94552f7", "9d3727f")
HANDS = 20_000

# Run in the release's own folder, so that its own models store the hands.
STOCK = f"""
import django
django.setup()
from tests.bench.stock import finished_hands
finished_hands("default", {HANDS})
"""


async def upgrade(options):
    report.heading(f"upgrade: {HANDS:,} finished hands", ("seconds", "MB before", "MB more"))
    for release in RELEASES:
        with running_site(options, release) as site:
            site.stop()
            subprocess.run(
                [sys.executable, "-c", STOCK], cwd=site.root, env=site.environment, check=True
            )
            site.root = site.environment["PYTHONPATH"] = str(ROOT)
            sizes, start = [_size(site.db)], time.perf_counter()
            starting = asyncio.create_task(asyncio.to_thread(site.start))
            while not (await asyncio.wait([starting], timeout=0.05))[0]:
                sizes.append(_size(site.db))
            starting.result()
            site.log.write_text("")  # the upgrade's progress is no trouble
            megabytes = map(report.megabytes, (sizes[0], max(sizes) - sizes[0]))
            report.row(release, f"{time.perf_counter() - start:.1f}", *megabytes)


def _size(folder):
    """The database with its log, and the copies."""
    total = 0
    for file in (*Path(folder).glob("manita.sqlite3*"), *Path(folder).glob("backups/**/*")):
        with suppress(FileNotFoundError):  # a draft has just been given its name
            total += file.stat().st_size
    return total
