"""What a replay costs the server: opening it, a step with scripts, and a step as a plain link."""

import asyncio
import time
from collections import Counter
from contextlib import closing
from http.client import HTTPConnection

from django.db.models import Count

from games.models import Hand
from games.views.replay import STEPS_AT_ONCE

from . import report, stock
from .meters import Meter
from .servers import running_site

HANDS = 20


async def replay(options):
    columns = ("steps", "requests", "a request", "a step")
    report.heading("replay: a player reads each hand through, in ms of the server's CPU", columns)
    with running_site(options) as site:
        meters, shown = await asyncio.to_thread(_read_all, site)
    for label, meter in meters.items():
        each = meter.server_cpu / shown[label]
        report.row(label, shown[label], meter.count, report.ms(meter.cost), report.ms(each))


def _read_all(site):
    token = stock.finished_hands(site.db, HANDS)  # so few that one guest played them all
    hands = Hand.objects.using(site.db).values_list("address").annotate(Count("moves"))
    (first, _moves), *hands = hands
    meters = {label: Meter(site) for label in ("opening", "with scripts", "plain links")}
    shown = Counter()
    headers = {"Cookie": f"guest={token}", "Accept-Encoding": "gzip"}

    def get(path):
        start = time.perf_counter()
        browser.request("GET", path, headers=headers)
        response = browser.getresponse()
        response.read()
        if response.status != 200:
            raise RuntimeError(f"A replay answered {response.status}.")
        return time.perf_counter() - start

    def read(label, steps, paths):
        shown[label] += steps
        with meters[label].running() as meter:
            meter.latencies += map(get, paths)

    with closing(HTTPConnection("127.0.0.1", site.port, timeout=60)) as browser:
        get(f"/r/{first}/")  # loads the templates and the networks
        # No hand is read both ways, or the second reading would find its regions in the cache.
        for index, (address, moves) in enumerate(hands):
            path, every = f"/r/{address}/", range(moves + 1)
            read("opening", 1, [path])
            if index % 2:
                read("plain links", moves, [f"{path}?move={n}" for n in every[1:]])
            else:
                runs = every[::STEPS_AT_ONCE]
                read("with scripts", moves, [f"{path}steps/?move={n}" for n in runs])
    return meters, shown
