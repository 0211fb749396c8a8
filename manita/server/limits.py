"""Limits that have to act below the application, before daphne has buffered anything."""

import logging
import socket
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from games import limits

logger = logging.getLogger(__name__)

SEND_BUFFER = 128 * 1024  # left alone, the kernel would hold megabytes for each socket
CLOSE_DELAY_SECONDS = 1  # time for the refusal to reach the client


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """A request that drops a body which is too large, or of unknown length.

    Left alone, daphne stores a whole body before it calls the application, however large.
    """

    def __init__(self, *args: Any, **options: Any) -> None:
        # Only Django reads forms. Twisted would parse each one first, and fail on some.
        super().__init__(*args, **{**options, "parsePOSTFormSubmission": False})

    def process(self) -> Any:
        # daphne fails on odd values of these, and the first would move every link that we draw.
        for header in (b"daphne-root-path", b"sec-websocket-protocol"):
            self.requestHeaders.removeHeader(header)
        return super().process()

    def gotLength(self, length: int | None) -> None:
        if length is None or length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            # Go on with the headers alone, from which the middleware will refuse it.
            self.channel.length = length = 0
            self.requestHeaders.removeHeader(b"expect")
            # Discard the body as it arrives. If we hung up instead, the browser would not get our
            # answer.
            self.channel.dataReceived = lambda data: None
            self.channel.persistent = True
            self.setHeader(b"connection", b"close")
        super().gotLength(length)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """A WebSocket that drops a client which floods it, or which stops reading.

    Left alone, daphne queues messages without limit in both directions.
    """

    # A client that has not answered our close in this many seconds is reset, and can lose our last
    # message. The stock 1 is too short: autobahn rounds its timers down, to as little as nothing.
    closeHandshakeTimeout = 5
    CONFIG_ATTRS: list[str]
    flooding = False
    unread = 0

    @classmethod
    def share_options(cls, factory: Any) -> None:
        """Otherwise each socket copies the factory's options, and pretty-prints them for a log."""
        for name in cls.CONFIG_ATTRS:
            option = getattr(cls, name, getattr(factory, name))
            setattr(cls, name, staticmethod(option) if callable(option) else option)
        cls.CONFIG_ATTRS = []

    def connectionMade(self) -> None:
        super().connectionMade()
        self.key = object()  # what its frames are counted by, which may outlive it
        self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        self.transport.unregisterProducer()  # the HTTP connection that this one began as
        self.transport.registerProducer(self, streaming=True)

    def onOpen(self) -> None:
        super().onOpen()
        # autobahn would keep these for the socket's life. Only its own `sendData` uses the queue.
        self.http_headers.clear()
        del self.http_request_data, self.http_response_data, self.send_queue

    def onFrameBegin(self) -> Any:
        if not limits.FRAMES_A_SOCKET.allows(self.key, cost=1 + self.current_frame.length // 1024):
            logger.warning("Dropped a socket that flooded")
            self.flooding = True
            self.transport.pauseProducing()
            self.factory.reactor.callLater(CLOSE_DELAY_SECONDS, self.dropConnection, abort=True)
        return super().onFrameBegin()

    def processData(self) -> bool:
        return not self.flooding and bool(super().processData())

    def handle_reply(self, message: dict[str, Any]) -> None:
        # daphne raises if the socket is closing, which would cut short a push to a whole table.
        if self.state in (self.STATE_CONNECTING, self.STATE_OPEN):
            super().handle_reply(message)

    def dataReceived(self, data: bytes) -> None:
        """This and `sendData` leave out a line of debugging that is composed for every message."""
        self._dataReceived(data)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Send at once what the system will take. Twisted would first wait for the loop's turn."""
        line = self.transport
        if line.connected and not (line.dataBuffer or line._tempDataLen):
            sent = line.writeSomeData(data)  # or a failure, which `write` will find again
            data = data[sent:] if isinstance(sent, int) else data
        line.write(data)

    def pauseProducing(self) -> None:
        """Count an unread message. Twisted calls this for each write to a full buffer."""
        self.unread += 1
        if self.unread > limits.UNREAD_MESSAGES:
            logger.warning("Dropped a socket that was not reading")
            self.dropConnection(abort=True)

    def resumeProducing(self) -> None:
        self.unread = 0

    def stopProducing(self) -> None:
        pass
