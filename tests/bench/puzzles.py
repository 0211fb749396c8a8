"""How long the next puzzle takes: the search, the redirect and the page, for each kind."""

import time
from contextlib import closing
from http.client import HTTPConnection
from itertools import product

from games.bots.puzzles import Difficulty, Task
from games.guests.identity import new_token

from . import report
from .meters import Meter, percentile
from .servers import running_site

TAPS = 20  # for each task at each difficulty


async def puzzles(options):
    report.heading(
        "puzzles: from the tap to the whole page", ("p50 ms", "p99 ms", "max ms", "server ms")
    )
    headers = {"Cookie": f"guest={new_token()}", "Accept-Encoding": "gzip"}
    with running_site(options) as site, closing(HTTPConnection("127.0.0.1", site.port)) as browser:

        def tap(path):
            start = time.perf_counter()
            for expected in (302, 200):
                browser.request("GET", path, headers=headers)
                response = browser.getresponse()
                response.read()
                if response.status != expected:
                    raise RuntimeError(f"{path} answered {response.status}.")
                path = response.headers["Location"]
            return time.perf_counter() - start

        tap("/puzzles/")  # the templates are compiled once
        for level in Difficulty:
            meter = Meter(site)
            with meter.running():
                for task, _tap in product(Task, range(TAPS)):
                    meter.latencies.append(tap(f"/puzzles/?after={task}&level={level}"))
            waits = (percentile(meter.latencies, percent) for percent in (50, 99, 100))
            report.row(level, *map(report.ms, (*waits, meter.cost)))
