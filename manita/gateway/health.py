"""Two addresses that say how the server is.

/healthz is for a monitor: can a move be saved, and can other processes be told of it?
/ping is for a page that has lost its connection: is the server there at all? A static file could
not tell it that, because a proxy or a cache may hold one.
"""

import asyncio
import json
import secrets
from typing import Any

from django.db import Error as DatabaseFault
from django.db import transaction

from games.guests.models import Guest
from games.runtime import database, pubsub, timer

PROBE_SECONDS = 3
# Keep failing for a while after a real fault, because a disk that had no room for a move may still
# have room for the probe.
FAILING_AFTER_A_FAULT_SECONDS = 5

_probe: asyncio.Future[bool] | None = None


def with_health_check(application: Any) -> Any:
    """Answer both before the request reaches Django.

    Requests to Django wait in a queue, and it may refuse plain HTTP and unknown hosts.
    """

    async def checked(scope: Any, receive: Any, send: Any) -> None:
        match scope["type"], scope.get("path"):
            case "http", "/healthz":
                can_save, can_send = await asyncio.gather(_can_save(), pubsub.can_be_sent())
                await _answer(send, {"database": can_save, "channel_layer": can_send})
            case "http", "/ping":
                await _answer(send, {})
            case _:
                await application(scope, receive, send)

    return checked


async def _answer(send: Any, parts: dict[str, bool]) -> None:
    body = json.dumps({part: "ok" if works else "failing" for part, works in parts.items()})
    status = 200 if all(parts.values()) else 503
    headers = [(b"Content-Type", b"application/json"), (b"Cache-Control", b"no-store")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body.encode()})


async def _can_save() -> bool:
    global _probe
    if timer.monotonic() - database.reported_at < FAILING_AFTER_A_FAULT_SECONDS:
        return False
    # Concurrent checks share one probe, so a flood of them puts only one write ahead of the moves.
    if _probe is None or _probe.done():
        _probe = asyncio.ensure_future(_try_writing())
    done, _ = await asyncio.wait([_probe], timeout=PROBE_SECONDS)
    return any(probe.result() for probe in done)


async def _try_writing() -> bool:
    try:
        await database.query(_write_and_undo)
    except DatabaseFault:
        return False
    return True


@transaction.atomic
def _write_and_undo() -> None:
    """Create and delete a guest in one commit. A mere read would succeed even on a full disk."""
    Guest.objects.create(pk=secrets.token_hex(16)).delete()
