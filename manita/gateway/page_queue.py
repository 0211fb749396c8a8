"""How pages are rendered: each on one thread, and only so many at once."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

# Each request has a thread and a database connection. Requests beyond this many wait,
# which leaves the sockets their share of the processor and of the connection pool.
PAGES_AT_ONCE = 12
# Python runs one thread at a time, so pages that are rendered together only crowd out the sockets.
# Each therefore starts when the one before it has finished, or has taken this long.
TURN_SECONDS = 0.25
# The sections of the site whose pages are slow to render. Each serves one GET at a time, so that a
# player's request never waits behind a crawler's.
SLOW_SECTIONS = ("r", "m", "rules", "reglas", "faq", "preguntas", "me", "puzzles")
# The search for a puzzle is all Python, and slows every move that meets it. A puzzle that had to
# queue waits this much longer, so that moves get through between one search and the next.
REST_SECONDS = 0.05
SECTION = re.compile(r"(?:/e[ns]/|/)?([^/]*)")  # a path's first segment, after any language


class Pages(ASGIHandler):
    """Django, with each request's middleware and view run in one visit to a thread.

    All of ours are synchronous, and Django's own handler would go back to the loop between them.
    """

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)


def queued(application: Any) -> Any:
    # Django would start a thread for each request, and so open SQLite again. These are kept.
    threads = asyncio.LifoQueue[ThreadPoolExecutor]()
    for _ in range(PAGES_AT_ONCE):
        threads.put_nowait(ThreadPoolExecutor(1))
    turn = asyncio.Lock()
    section_locks = {section: asyncio.Lock() for section in SLOW_SECTIONS}

    async def on_a_free_thread(scope: Any, receive: Any, send: Any) -> None:
        thread = await threads.get()
        try:
            async with ThreadSensitiveContext(executor=thread):
                await application(scope, receive, send)
        finally:
            threads.put_nowait(thread)

    async def when_free(scope: Any, receive: Any, send: Any) -> None:
        section = SECTION.findall(scope["path"])[0]
        section_lock = section_locks.get(section) if scope["method"] in ("GET", "HEAD") else None
        must_rest = section == "puzzles" and section_lock and section_lock.locked()
        async with section_lock or nullcontext():
            if must_rest:
                await asyncio.sleep(REST_SECONDS)
            async with asyncio.TaskGroup() as group, turn:
                page = group.create_task(on_a_free_thread(scope, receive, send))
                await asyncio.wait([page], timeout=TURN_SECONDS)

    return when_free
