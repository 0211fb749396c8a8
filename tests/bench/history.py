"""Whether finished hands slow a site: two servers, one with more stored, asked in turn."""

import itertools
import json
import subprocess
import sys
import time
from contextlib import asynccontextmanager

from asgiref.sync import sync_to_async

from . import report, stock
from .meters import Meter, timed
from .phones import Phone
from .players import at_tables, timed_move
from .servers import running_site

SITES_HANDS = (10_000, 100_000)
OWN_HANDS = (50, 5000)
TABLES = 50  # they take turns, so that no socket nears its rate limit
SECONDS = 20  # shared among the rows
WARM_UP = 0.1  # as a share of the measured time
PAGES = {"record": "/me/", "last page": "/me/hands/?page=9999", "home": "/"}


async def history(options):
    title, seconds = "history: by the site's finished hands", (options.seconds or SECONDS) / 2
    async with _two_sites(options, title, stock.finished_hands, SITES_HANDS) as phones:
        few, many = (phone.site for phone in phones)
        async with at_tables(few, TABLES) as first, at_tables(many, TABLES) as second:
            await _compare("move", {few: _moves(first), many: _moves(second)}, seconds)
            await _compare("home", {phone.site: _visits(phone, "/") for phone in phones}, seconds)


async def stats(options):
    """`manita stats` from its start to its end, beside a server, with all hands in its 30 days."""
    report.heading("stats: the whole command, in seconds", ("hands counted", "best", "worst"))
    with running_site(options) as site:
        await sync_to_async(stock.finished_hands)(site.db, SITES_HANDS[-1], days=29)
        command, times = [sys.executable, "-m", "manita", "stats", "--json"], []
        for _ in range(5):
            start = time.perf_counter()
            printed = subprocess.check_output(command, **site.options)
            times.append(time.perf_counter() - start)
        counted = json.loads(printed)["total"]["hands"]
        report.row("", f"{counted:,}", f"{min(times):.2f}", f"{max(times):.2f}")


async def record(options):
    title, seconds = "record: by the guest's own hands", (options.seconds or SECONDS) / len(PAGES)
    async with _two_sites(options, title, stock.keen_guest, OWN_HANDS) as phones:
        for label, path in PAGES.items():
            await _compare(label, {phone.site: _visits(phone, path) for phone in phones}, seconds)


@asynccontextmanager
async def _two_sites(options, title, fill, sizes):
    """Yield a phone at each, for the guest whose token `fill` returns."""
    report.heading(f"{title}, in ms of CPU", (*(f"{size:,}" for size in sizes), "ratio"))
    with running_site(options) as few, running_site(options) as many:
        yield [
            Phone(site, await sync_to_async(fill)(site.db, size))
            for site, size in zip((few, many), sizes, strict=True)
        ]


async def _compare(label, requests, seconds):
    """Alternate request by request, so that the machine's noise falls on both alike."""
    for duration in (seconds * WARM_UP, seconds):
        few, many = map(Meter, requests)
        end = time.perf_counter() + duration
        with few.running(), many.running():
            while time.perf_counter() < end:
                for meter in (few, many):
                    meter.latencies.append(await next(requests[meter.server]))
    report.ratio(label, few.cost, many.cost)


def _moves(parties):
    return map(timed_move, itertools.cycle(parties))


def _visits(phone, path):
    while True:
        yield timed(phone.get(path))
