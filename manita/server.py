"""daphne, set up for many small sockets."""

import socket

BACKLOG = 2048  # daphne's 50 strands players who all reconnect after a restart
LARGEST_FRAME = 64 * 1024


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    listener.setblocking(False)
    return listener


def serve(listener: socket.socket) -> None:
    """Serve the site until the process is told to stop."""
    from daphne.server import Server
    from twisted.internet import reactor

    from .asgi import application

    class Adopting(Server):  # type: ignore[misc]
        def run(self) -> None:
            self.endpoints: list[str] = []
            self.ready_callable = lambda: reactor.adoptStreamPort(
                listener.fileno(), listener.family, self.http_factory
            )
            super().run()

    Adopting(
        application,
        endpoints=["adopted"],
        websocket_max_message_size=LARGEST_FRAME,
        websocket_max_frame_size=LARGEST_FRAME,
    ).run()
