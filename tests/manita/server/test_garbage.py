import asyncio
import os
import sys
import weakref
from functools import partial

import pytest

from manita.server import garbage
from tests.manita.forks import Fork


class Cycle:
    def __init__(self):
        self.itself = self


async def turns(count):
    for _ in range(count):
        await asyncio.sleep(0)


async def watch_two_cycles(until):
    """Whether a young cycle and an old one are gone at first, and whether the old one is later."""
    garbage.PAUSE_SECONDS = 0
    collecting = asyncio.create_task(garbage.keep_collecting())
    await turns(5)
    kept, young = Cycle(), weakref.ref(Cycle())
    await turns(5)
    old, kept = weakref.ref(kept), None
    await turns(5)
    at_first = young() is None, old() is None
    _ballast = [object() for _ in range(sys.getallocatedblocks() * (until == "growth"))]
    await turns(5 if until == "growth" else garbage.MOST_PAUSES)
    collecting.cancel()
    return at_first, old() is None


def run(until):
    print(asyncio.run(watch_two_cycles(until)))


@pytest.mark.parametrize("until", ["growth", "time"])
def test_young_garbage_goes_at_once_and_old_garbage_later(until):
    ended = Fork([partial(run, until)], dict(os.environ)).finished()  # it resets the collector
    assert ended.stdout == "((True, False), True)\n", ended.stderr
