"""Whether finished hands slow the site: two servers, one with more stored, asked in turn."""

import asyncio
import itertools
import time
from contextlib import closing
from http.client import HTTPConnection

from asgiref.sync import sync_to_async

from . import report, stock
from .meters import Meter, percentile
from .players import at_tables, timed_move
from .servers import running_site

TABLES = 50  # they take turns, so that no socket nears its rate limit
SECONDS = 20  # half for moves and half for pages
WARM_UP = 0.1  # as a share of the measured time


async def history(options):
    count, seconds = options.tables or TABLES, (options.seconds or SECONDS) / 2
    sizes = options.hands
    columns = (*(f"{size:,}" for size in sizes), "ratio")
    report.heading("history: one request at a time, by finished hands stored", columns)
    with running_site(options) as few, running_site(options) as many:
        sites, fill = (few, many), sync_to_async(stock.finished_hands)
        tokens = [await fill(site.db, size) for site, size in zip(sites, sizes, strict=True)]
        async with at_tables(few, count) as first, at_tables(many, count) as second:
            compare("move", await in_turn(sites, map(_moves, (first, second)), seconds))
            compare("home", await in_turn(sites, map(visits, sites, tokens), seconds))
    report.play(first + second)


async def in_turn(sites, requests, seconds):
    """Alternate request by request, so that the machine's noise falls on both alike."""
    requests = list(requests)
    for duration in (seconds * WARM_UP, seconds):
        meters, end = [Meter(site) for site in sites], time.perf_counter() + duration
        with meters[0].running(), meters[1].running():
            while time.perf_counter() < end:
                for meter, timings in zip(meters, requests, strict=True):
                    meter.latencies.append(await anext(timings))
    for timings in requests:
        await timings.aclose()
    return meters


async def _moves(parties):
    for party in itertools.cycle(parties):
        yield await timed_move(party)


async def visits(site, token, path="/"):
    def visit():
        start = time.perf_counter()
        browser.request(
            "GET", path, headers={"Cookie": f"guest={token}", "Accept-Encoding": "gzip"}
        )
        response = browser.getresponse()
        response.read()
        if response.status != 200:
            raise RuntimeError(f"{path} answered {response.status}.")
        return time.perf_counter() - start

    with closing(HTTPConnection("127.0.0.1", site.port, timeout=60)) as browser:
        while True:
            yield await asyncio.to_thread(visit)


def compare(label, meters):
    for name, (few, many) in {
        "p50 ms": [percentile(meter.latencies, 50) for meter in meters],
        "server ms": [meter.cost for meter in meters],
    }.items():
        report.row(f"{label}, {name}", report.ms(few), report.ms(many), f"{many / few:.2f}")
