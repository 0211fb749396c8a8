"""One daphne process, set up for many small sockets."""

import logging
import socket
from collections.abc import Callable
from typing import Any

logger = logging.getLogger(__name__)

LARGEST_FRAME = 128 * 1024  # daphne holds our own messages to this too


def serve(listener: socket.socket, on_ready: Callable[[], object]) -> None:
    """Serve the site until the process is told to stop."""
    # Importing these installs Twisted's reactor and sets Django up, so it waits until now.
    from daphne.server import Server
    from twisted.internet import reactor as installed
    from twisted.logger import STDLibLogObserver, globalLogPublisher

    from .asgi import application
    from .protocols import BoundedRequest, BoundedSocket

    reactor: Any = installed

    def adopt() -> None:
        build = server.http_factory.buildProtocol

        def build_bounded(address: object) -> Any:
            protocol = build(address)
            protocol.requestFactory = BoundedRequest
            return protocol

        server.http_factory.buildProtocol = build_bounded
        server.ws_factory.protocol = BoundedSocket
        reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)
        reactor.callWhenRunning(on_ready)

    server = Server(
        application,
        endpoints=["adopted"],
        ready_callable=adopt,
        websocket_max_message_size=LARGEST_FRAME,
        websocket_max_frame_size=LARGEST_FRAME,
    )
    server.endpoints = []  # it insists on one, but we bring our own socket
    globalLogPublisher.addObserver(STDLibLogObserver("daphne"))  # or Twisted's errors go nowhere
    server.run()
    logger.info("Stopped")
