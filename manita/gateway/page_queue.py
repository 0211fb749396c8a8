"""The queue for pages."""

import asyncio
from contextlib import nullcontext
from typing import Any

# Django gives each request a thread and a connection. A crowd waits for a turn instead, which
# leaves the sockets their share of the processor and of the database's pool.
AT_ONCE = 12
# Sections that are only read, and slow to draw. Each takes one turn at a time, so whoever is
# playing never waits behind a crawler.
READING = ("r", "rules", "faq", "me")


def queued(application: Any) -> Any:
    turns = asyncio.Semaphore(AT_ONCE)
    reading = {section: asyncio.Lock() for section in READING}

    async def when_free(scope: Any, receive: Any, send: Any) -> None:
        section = scope["path"].removeprefix("/").partition("/")[0]
        line = reading.get(section) if scope["method"] in ("GET", "HEAD") else None
        async with line or nullcontext(), turns:
            await application(scope, receive, send)

    return when_free
