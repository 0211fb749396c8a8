"""A limit on how many pages are rendered at once."""

import asyncio
import re
from contextlib import nullcontext
from typing import Any

# Django gives each request a thread and a database connection. Requests beyond this many wait,
# which leaves the sockets their share of the processor and of the connection pool.
PAGES_AT_ONCE = 12
# The sections of the site whose pages are slow to render. Each serves one GET at a time, so that a
# player's request never waits behind a crawler's.
SLOW_SECTIONS = ("r", "m", "rules", "reglas", "faq", "preguntas", "me")
SECTION = re.compile(r"(?:/e[ns]/|/)?([^/]*)")  # a path's first segment, after any language


def queued(application: Any) -> Any:
    slots = asyncio.Semaphore(PAGES_AT_ONCE)
    section_locks = {section: asyncio.Lock() for section in SLOW_SECTIONS}

    async def when_free(scope: Any, receive: Any, send: Any) -> None:
        section = SECTION.findall(scope["path"])[0]
        section_lock = section_locks.get(section) if scope["method"] in ("GET", "HEAD") else None
        async with section_lock or nullcontext(), slots:
            await application(scope, receive, send)

    return when_free
