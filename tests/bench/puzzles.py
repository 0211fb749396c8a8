"""How long the next puzzle takes, and what a crowd that asks for puzzles costs a table.

A solved puzzle links straight to the next one's page. A skip needs a search first.
"""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import product

from games.bots.puzzles import Difficulty, Task
from games.guests.identity import new_token

from . import report
from .meters import cpu_seconds, percentile
from .players import at_tables, timed_move
from .servers import running_site

TAPS = 20  # for each task at each difficulty
CROWD = 14
ROUNDS, SECONDS = 4, 2  # with the crowd, and as many without
PAUSE = 0.04  # seconds between moves, which keeps a socket within its limit


async def puzzles(options):
    with running_site(options) as site:
        await asyncio.to_thread(_one_at_a_time, site)
        await _beside_a_crowd(site)


def _one_at_a_time(site):
    def timed(path, expected, timings):
        start, cpu = time.perf_counter(), cpu_seconds(site)
        location = _get(browser, path, expected)
        timings.append((time.perf_counter() - start, cpu_seconds(site) - cpu))
        return location

    report.heading("puzzles: one at a time", ("p50 ms", "max ms", "p50 CPU ms", "max CPU ms"))
    searches, pages = [], []
    with _browser(site) as browser:
        _get(browser, _get(browser, "/puzzles/", 302), 200)
        for level, task, _tap in product(Difficulty, Task, range(TAPS)):
            timed(timed(f"/puzzles/?after={task}&level={level}", 302, searches), 200, pages)
    for label, timings in (("next page", pages), ("search", searches)):
        columns = zip(*timings, strict=True)
        report.row(label, *(report.ms(percentile(each, p)) for each in columns for p in (50, 100)))


async def _beside_a_crowd(site):
    def keep_asking(end):
        with _browser(site) as browser:
            while time.perf_counter() < end:
                _get(browser, "/puzzles/?level=hard", 302)

    report.heading(
        f"puzzles: a move, while {CROWD} keep asking for hard ones", ("p50 ms", "p99 ms")
    )
    waits = {0: [], CROWD: []}
    async with at_tables(site, 1) as [party]:
        for _round, askers in product(range(ROUNDS), waits):
            end = time.perf_counter() + SECONDS
            with ThreadPoolExecutor(CROWD) as threads:
                asking = [threads.submit(keep_asking, end) for _ in range(askers)]
                while time.perf_counter() < end:
                    waits[askers].append(await timed_move(party))
                    await asyncio.sleep(PAUSE)
            for each in asking:
                each.result()
    for label, latencies in zip(("alone", "beside them"), waits.values(), strict=True):
        report.row(label, *(report.ms(percentile(latencies, p)) for p in (50, 99)))
    report.play([party])


def _browser(site):
    return closing(HTTPConnection("127.0.0.1", site.port))


def _get(browser, path, expected):
    """Returns where the answer leads."""
    headers = {"Cookie": f"guest={new_token()}", "Accept-Encoding": "gzip"}
    browser.request("GET", path, headers=headers)
    response = browser.getresponse()
    response.read()
    if response.status != expected:
        raise RuntimeError(f"{path} answered {response.status}.")
    return response.headers["Location"]
