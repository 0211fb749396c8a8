"""Tables that move on a fixed schedule, however slowly the server answers."""

import asyncio
import random
import time

from .players import timed_move


class Pacing:
    """Plays for as long as its `async with` block lasts, adding to `latencies`."""

    def __init__(self, parties, pace):
        self.parties, self.pace = parties, pace
        self.latencies = []
        self.ends_at = float("inf")
        self.moving = set()

    async def __aenter__(self):
        self.tasks = {party: asyncio.create_task(self._play(party)) for party in self.parties}
        return self

    async def __aexit__(self, *exception):
        await self.finish()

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
