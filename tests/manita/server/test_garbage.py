import asyncio
import gc
import multiprocessing
import sys
import weakref

from manita.server import garbage


class Cycle:
    def __init__(self):
        self.itself = self


async def outlives_small_collections_until_the_heap_grows():
    async def a_few_turns():
        for _ in range(10):
            await asyncio.sleep(0)

    garbage.PAUSE_SECONDS = 0
    collecting = asyncio.create_task(garbage.keep_collecting())
    await a_few_turns()
    kept, young = Cycle(), weakref.ref(Cycle())
    await a_few_turns()
    old, kept = weakref.ref(kept), None
    await a_few_turns()
    before_growth = young() is None, old() is None
    gc.disable()  # so that only our own collections run
    _ballast = [object() for _ in range(sys.getallocatedblocks())]
    await a_few_turns()
    collecting.cancel()
    return before_growth, old() is None


def run():
    return asyncio.run(outlives_small_collections_until_the_heap_grows())


def test_young_garbage_goes_at_once_and_old_garbage_when_the_heap_has_grown():
    with multiprocessing.get_context("spawn").Pool(1) as other_process:  # it resets the collector
        assert other_process.apply(run) == ((True, False), True)
