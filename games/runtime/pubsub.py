"""Telling every process what happened at a table. News may be lost; the pulse repairs that.

Each table is a group on the channel layer. A process has one channel, which joins the groups of
the tables that it has sockets on. So no socket depends on Redis, and play goes on without it.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from channels.layers import BaseChannelLayer, get_channel_layer
from redis import RedisError

from games.runtime import background

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 2

News = dict[str, Any]
Listener = Callable[[News], Coroutine[Any, Any, None]]

_listeners: dict[int, Listener] = {}  # by table
_channel = ""  # this process's, once the layer has given it one


def tell(table_id: int, kind: str, **details: object) -> None:
    """Send without waiting, so that a slow or failed send never holds up a move."""
    news = {"type": kind, "table": table_id, **details}
    background.soon(lambda: _attempt(_layer().group_send(_group(table_id), news)))


async def subscribe(table_id: int, listener: Listener) -> bool:
    """Returns whether it worked. Safe to repeat."""
    _listeners[table_id] = listener
    return bool(_channel) and await _attempt(_layer().group_add(_group(table_id), _channel))


def unsubscribe(table_id: int) -> None:
    async def leave() -> None:
        if _channel and table_id not in _listeners:
            await _attempt(_layer().group_discard(_group(table_id), _channel))

    _listeners.pop(table_id, None)
    background.spawn(leave())


async def relay() -> None:
    """Hand each piece of news to its table's listener."""
    global _channel
    _channel = _channel or await _layer().new_channel()
    while True:
        news = await _layer().receive(_channel)
        if listener := _listeners.get(news["table"]):
            background.spawn(listener(news))


async def can_be_sent() -> bool:
    return await _attempt(_layer().group_send("nobody", {"type": "health"}))


async def _attempt(call: Awaitable[None]) -> bool:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await call
    except (RedisError, OSError) as fault:
        logger.error("The channel layer failed: %s", fault)
        return False
    return True


def _layer() -> BaseChannelLayer:
    layer = get_channel_layer()
    assert layer
    return layer


def _group(table_id: int) -> str:
    return f"table.{table_id}"
