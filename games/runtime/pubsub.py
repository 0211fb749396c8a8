"""Telling every process what happened at a table.

This process's own listener is called directly. For the others, each table is a group on the channel
layer, and a process has one channel, which joins the groups of the tables that it has sockets on.
So no socket depends on Redis, and a single process needs no layer at all.

A message may be lost. `live_tables.repair` makes up for that at each beat, by comparing
each table's revision with the database.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from channels.layers import get_channel_layer
from redis import RedisError

from . import background

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 2

Message = dict[str, Any]
Listener = Callable[[Message], Coroutine[Any, Any, None]]

_listeners: dict[int, Listener] = {}  # by table
_channel = ""  # this process's channel name, once the layer has given it one


def publish(table_id: int, message: Message, *, local: object = None) -> None:
    """Send a message to the table's listener in every process, from any thread, without waiting.

    `local` is passed only to this process's listener.
    """
    if listener := _listeners.get(table_id):
        background.soon(lambda: listener({**message, "local": local}))
    if layer := get_channel_layer():
        addressed = {**message, "table": table_id, "sender": _channel}
        background.soon(lambda: _attempt(layer.group_send(_group(table_id), addressed)))


async def subscribe(table_id: int, listener: Listener) -> bool:
    """Set this process's listener for the table. Safe to repeat.

    Returns whether the listener will also get messages from the other processes.
    """
    _listeners[table_id] = listener
    if layer := get_channel_layer():
        return bool(_channel) and await _attempt(layer.group_add(_group(table_id), _channel))
    return True


def unsubscribe(table_id: int) -> None:
    async def leave() -> None:
        if (layer := get_channel_layer()) and _channel and table_id not in _listeners:
            await _attempt(layer.group_discard(_group(table_id), _channel))

    _listeners.pop(table_id, None)
    background.spawn(leave())


async def relay() -> None:
    """Hand each message from another process to its table's listener."""
    global _channel
    layer = get_channel_layer() or await asyncio.Future[Any]()  # with no layer, wait for ever
    _channel = _channel or await layer.new_channel()
    while True:
        message = await layer.receive(_channel)
        if message["sender"] != _channel and (listener := _listeners.get(message["table"])):
            background.spawn(listener(message))


async def can_be_sent() -> bool:
    """Whether the channel layer accepts a message. True if there is no layer."""
    layer = get_channel_layer()
    return not layer or await _attempt(layer.group_send("nobody", {"type": "health"}))


async def _attempt(call: Awaitable[None]) -> bool:
    """Await a call to the channel layer, and return whether it succeeded in time."""
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await call
    except (RedisError, OSError) as fault:
        logger.error("The channel layer failed: %s", fault)
        return False
    return True


def _group(table_id: int) -> str:
    return f"table.{table_id}"
