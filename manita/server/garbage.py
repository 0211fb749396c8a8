"""Collecting garbage in small lots, so that it never holds up someone's move for long."""

import asyncio
import gc
import sys

PAUSE_SECONDS = 0.25
MOST_GROWTH = 1.25  # of the heap, between one full collection and the next
MOST_PAUSES = 2400  # ten minutes: garbage that is too small to notice may hold a file open
NEVER = 2**30


async def keep_collecting() -> None:
    """Collect the young objects by the clock, and all of them seldom or when the heap has grown.

    Python collects when there are more objects than before. A move frees about as many as it
    makes, so left alone Python would wait for seconds, and then walk every table at once.
    """
    gc.freeze()  # Django's own objects are never garbage
    gc.set_threshold(2000, 5, NEVER)
    while True:
        limit = MOST_GROWTH * sys.getallocatedblocks()
        for _ in range(MOST_PAUSES):
            await asyncio.sleep(PAUSE_SECONDS)
            gc.collect(1)
            if sys.getallocatedblocks() > limit:
                break
        gc.collect()
