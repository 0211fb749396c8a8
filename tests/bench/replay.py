"""What a replay costs the server: opening it, a step with scripts, and a step as a plain link."""

from collections import Counter

from asgiref.sync import sync_to_async
from django.db.models import Count

from games.replays.views import STEPS_AT_ONCE
from games.tables.models import HandRow

from . import report, stock
from .meters import cpu_seconds
from .phones import Phone
from .servers import running_site

HANDS = 20  # so few that one guest played them all


async def replay(options):
    report.heading("replay: a player reads each hand through", ("CPU ms a step",))
    spent, shown = Counter(), Counter()

    async def read(label, steps, paths):
        start = cpu_seconds(site)
        for path in paths:
            await phone.get(path)
        spent[label] += cpu_seconds(site) - start
        shown[label] += steps

    with running_site(options) as site:
        phone = Phone(site, await sync_to_async(stock.finished_hands)(site.db, HANDS))
        stored = HandRow.objects.using(site.db).values_list("slug").annotate(Count("moves"))
        (first, _moves), *hands = await sync_to_async(list)(stored)
        await phone.get(f"/r/{first}/")  # loads the templates and the networks
        # No hand is read both ways, or the second reading would find its regions in the cache.
        for index, (address, moves) in enumerate(hands):
            path, every = f"/r/{address}/", range(moves + 1)
            await read("opening", 1, [path])
            if index % 2:
                await read("plain links", moves, [f"{path}?move={n}" for n in every[1:]])
            else:
                runs = every[::STEPS_AT_ONCE]
                await read("with scripts", moves, [f"{path}steps/?move={n}" for n in runs])
    for label, seconds in spent.items():
        report.row(label, report.ms(seconds / shown[label]))
