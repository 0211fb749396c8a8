"""The event loop that daphne runs on."""

import asyncio
from importlib import import_module
from importlib.util import find_spec

from twisted.internet import asyncioreactor


def install() -> None:
    """Call this before Django is set up. That imports daphne, which would take asyncio's own loop.

    uvloop is faster, and is installed on the systems for which it has a wheel.
    """
    maker = import_module("uvloop") if find_spec("uvloop") else asyncio
    asyncioreactor.install(maker.new_event_loop())  # type: ignore[no-untyped-call]
