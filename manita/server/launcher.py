"""One daphne process, set up for many small sockets."""

import asyncio
import logging
import socket
from collections.abc import Callable
from typing import Any

from daphne.server import Server, reactor  # first: importing it installs Twisted's reactor
from twisted.internet.defer import Deferred
from twisted.logger import STDLibLogObserver, globalLogPublisher

from games import limits
from games.runtime import background
from manita.asgi import application, start_background_work

from .garbage import keep_collecting
from .limits import BoundedRequest, BoundedSocket

logger = logging.getLogger(__name__)


def serve(listener: socket.socket, on_ready: Callable[[], object]) -> None:
    """Serve the site until the process is told to stop."""
    to_log: Any = STDLibLogObserver("daphne")
    globalLogPublisher.addObserver(to_log)  # or Twisted's errors go nowhere
    reactor.callWhenRunning(on_ready)
    reactor.callLater(0, start_background_work)  # deadlines act even if nobody visits
    reactor.callLater(0, lambda: background.spawn(keep_collecting()))
    Daphne(listener).run()
    logger.info("Stopped")


class Daphne(Server):  # type: ignore[misc]
    def __init__(self, listener: socket.socket) -> None:
        super().__init__(
            application,
            endpoints=["adopted"],
            ready_callable=lambda: self.adopt(listener),
            websocket_max_message_size=limits.LARGEST_FRAME,
            websocket_max_frame_size=limits.LARGEST_FRAME,
        )
        self.endpoints: list[str] = []  # it insists on one, but we bring our own socket

    def adopt(self, listener: socket.socket) -> None:
        build = self.http_factory.buildProtocol

        def build_bounded(peer: object) -> Any:
            protocol = build(peer)
            protocol.requestFactory = BoundedRequest
            return protocol

        self.http_factory.buildProtocol = build_bounded
        self.ws_factory.protocol = BoundedSocket
        BoundedSocket.share_options(self.ws_factory)
        reactor.adoptStreamPort(listener.fileno(), listener.family, self.http_factory)

    def kill_all_applications(self) -> Deferred[Any]:
        # The stock method fails at a connection whose request is over or has not yet come.
        running = (details.get("application_instance") for details in self.connections.values())
        tasks = [task for task in running if task and task.cancel()]
        return Deferred.fromFuture(asyncio.gather(*tasks, return_exceptions=True))
