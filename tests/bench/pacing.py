"""Tables that move on a fixed schedule, however slowly the server answers."""

import asyncio
import random
import time
from contextlib import contextmanager

from .meters import Meter
from .players import at_tables, timed_move

PACE = 3  # seconds between a table's moves


class Pacing:
    """Plays for as long as its `async with` block lasts, adding to `latencies`."""

    def __init__(self, parties, pace=PACE):
        self.parties, self.pace = parties, pace
        self.latencies = []
        self.ends_at = float("inf")
        self.moving = set()

    async def __aenter__(self):
        self.tasks = {party: asyncio.create_task(self._play(party)) for party in self.parties}
        return self

    async def __aexit__(self, *exception):
        await self.finish()

    @contextmanager
    def measured(self, site):
        """A meter of the moves that arrive during the block."""
        with Meter(site).running() as meter:
            self.latencies = meter.latencies
            yield meter
        self.latencies = []

    async def finish(self):
        """Stop the tables that are waiting for their time, and wait for those in mid-move."""
        self.ends_at = time.perf_counter()
        for party, task in self.tasks.items():
            if party not in self.moving:
                task.cancel()
        for outcome in await asyncio.gather(*self.tasks.values(), return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    async def _play(self, party):
        # Start each table at a random time, not evenly spaced, because people's moves come in
        # bunches.
        due = time.perf_counter() + random.uniform(0, self.pace)
        while time.perf_counter() < self.ends_at:
            await asyncio.sleep(due - time.perf_counter())
            self.moving.add(party)
            # Time the move from when it was due, or a stalled server would hide the moves that it
            # held up.
            latency = await timed_move(party, since=due)
            self.latencies.append(latency)
            self.moving.remove(party)
            due += self.pace


async def warm(site):
    """Play a few tables, so that the server loads its code and templates.

    They are few, so that the memory that they free cannot hide what the measured tables need.
    """
    async with at_tables(site, 8) as parties, Pacing(parties, 0.05):
        await asyncio.sleep(3)
    await asyncio.sleep(0.5)
