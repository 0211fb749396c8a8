"""The event loop that daphne runs on."""

import asyncio
from importlib import import_module
from importlib.util import find_spec
from socket import SO_ERROR, SOL_SOCKET
from typing import Any

from twisted.internet.asyncioreactor import AsyncioSelectorReactor
from twisted.internet.error import ConnectionLost
from twisted.internet.main import installReactor
from twisted.internet.tcp import Connection


class Reactor(AsyncioSelectorReactor):
    """Twisted's reactor, made to notice a connection that was reset just after its last bytes.

    uvloop calls a failed socket's reader once, and then stops watching it. If that call finds
    bytes and not the failure, Twisted would keep the connection, and every write to it would raise.
    """

    def _readOrWrite(self: Any, selectable: Any, read: bool) -> None:
        super()._readOrWrite(selectable, read)  # type: ignore[no-untyped-call]
        is_open = read and isinstance(selectable, Connection) and selectable.connected
        if is_open and selectable.socket.getsockopt(SOL_SOCKET, SO_ERROR):
            self._disconnectSelectable(selectable, ConnectionLost(), read)


def install() -> None:
    """Call this before Django is set up. That imports daphne, which would take asyncio's own loop.

    uvloop is faster, and is installed on the systems for which it has a wheel.
    """
    maker = import_module("uvloop") if find_spec("uvloop") else asyncio
    installReactor(Reactor(maker.new_event_loop()))  # type: ignore[no-untyped-call]
