"""How long the next puzzle takes: its page, and the search that a skip needs first.

A solved puzzle links straight to the next one's page.
"""

import time
from contextlib import closing
from http.client import HTTPConnection
from itertools import product

from games.bots.puzzles import Difficulty, Task
from games.guests.identity import new_token

from . import report
from .meters import cpu_seconds, percentile
from .servers import running_site

TAPS = 20  # for each task at each difficulty


async def puzzles(options):
    report.heading("puzzles: one at a time", ("p50 ms", "max ms", "p50 CPU ms", "max CPU ms"))
    headers = {"Cookie": f"guest={new_token()}", "Accept-Encoding": "gzip"}
    with running_site(options) as site, closing(HTTPConnection("127.0.0.1", site.port)) as browser:

        def get(path, expected, timings):
            start, cpu = time.perf_counter(), cpu_seconds(site)
            browser.request("GET", path, headers=headers)
            response = browser.getresponse()
            response.read()
            if response.status != expected:
                raise RuntimeError(f"{path} answered {response.status}.")
            timings.append((time.perf_counter() - start, cpu_seconds(site) - cpu))
            return response.headers["Location"]

        get(get("/puzzles/", 302, []), 200, [])
        searches, pages = [], []
        for level, task, _tap in product(Difficulty, Task, range(TAPS)):
            get(get(f"/puzzles/?after={task}&level={level}", 302, searches), 200, pages)
    for label, timings in (("next page", pages), ("search", searches)):
        columns = zip(*timings, strict=True)
        report.row(label, *(report.ms(percentile(each, p)) for each in columns for p in (50, 100)))
