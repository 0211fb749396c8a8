"""What a replay costs the server: opening it, a step with scripts, and a step as a plain link."""

import asyncio
import time
from contextlib import closing
from http.client import HTTPConnection

from django.db.models import Count

from games.models import Hand

from . import report, stock
from .meters import Meter, percentile
from .servers import running_site

HANDS = 20


async def replay(options):
    report.heading("replay: a player reads each hand through", ("count", "p50 ms", "server ms"))
    with running_site(options) as site:
        meters = await asyncio.to_thread(_read_all, site)
    for label, meter in meters.items():
        median = percentile(meter.latencies, 50)
        report.row(label, meter.count, report.ms(median), report.ms(meter.cost))


def _read_all(site):
    token = stock.finished_hands(site.db, HANDS)  # so few that one guest played them all
    hands = Hand.objects.using(site.db).values_list("address").annotate(Count("moves"))
    (first, _moves), *hands = hands
    meters = {label: Meter(site) for label in ("opening", "step", "plain step")}
    headers = {"Cookie": f"guest={token}", "Accept-Encoding": "gzip"}

    def get(path):
        start = time.perf_counter()
        browser.request("GET", path, headers=headers)
        response = browser.getresponse()
        response.read()
        if response.status != 200:
            raise RuntimeError(f"A replay answered {response.status}.")
        return time.perf_counter() - start

    def read(label, paths):
        with meters[label].running() as meter:
            meter.latencies += map(get, paths)

    with closing(HTTPConnection("127.0.0.1", site.port, timeout=60)) as browser:
        get(f"/r/{first}/")  # loads the templates and the networks
        # No hand is read both ways, or the second reading would find its parts already drawn.
        for index, (address, moves) in enumerate(hands):
            label, part = ("plain step", "") if index % 2 else ("step", "step/")
            read("opening", [f"/r/{address}/"])
            read(label, [f"/r/{address}/{part}?move={n + 1}" for n in range(moves)])
    return meters
