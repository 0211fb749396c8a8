"""Waiting, and telling how long ago something happened in this process.

Every heartbeat, round and rate limit goes by these two functions, and every stored time by Django's
`timezone.now`. The tests put one clock of their own in place of all three (tests/clock.py), so call
them through the module: `timer.sleep(1)`.
"""

from asyncio import sleep
from time import monotonic

__all__ = ["monotonic", "sleep"]
