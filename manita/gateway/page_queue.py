"""A limit on how many pages are rendered at once."""

import asyncio
from contextlib import nullcontext
from typing import Any

# Django gives each request a thread and a database connection. Requests beyond this many wait,
# which leaves the sockets their share of the processor and of the connection pool.
PAGES_AT_ONCE = 12
# The first path segments of pages that are slow to render. Each section serves one GET at a time,
# so that a player's request never waits behind a crawler's.
SLOW_SECTIONS = ("r", "m", "rules", "faq", "me")


def queued(application: Any) -> Any:
    slots = asyncio.Semaphore(PAGES_AT_ONCE)
    section_locks = {section: asyncio.Lock() for section in SLOW_SECTIONS}

    async def when_free(scope: Any, receive: Any, send: Any) -> None:
        section = scope["path"].removeprefix("/").partition("/")[0]
        section_lock = section_locks.get(section) if scope["method"] in ("GET", "HEAD") else None
        async with section_lock or nullcontext(), slots:
            await application(scope, receive, send)

    return when_free
