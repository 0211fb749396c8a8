"""A small server that answers visitors while the database is being upgraded or restored."""

import socket
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from socketserver import ThreadingMixIn
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from servestatic import ServeStatic

from manita.middleware.headers import strict_headers
from manita.middleware.language import LanguageMiddleware

REFRESH_SECONDS = "5"


@contextmanager
def asking_visitors_to_wait(listener: socket.socket) -> Iterator[None]:
    """Answer on a thread. The listener stays open afterwards, for the real server."""
    server = Server(listener)
    server.set_app(ServeStatic(application, root=settings.DATA_DIR / "static", prefix="/static/"))
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    try:
        yield
    finally:
        server.shutdown()


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    request = WSGIRequest(environ)
    # A connection that is closed with a form unread is reset, and its answer lost.
    request.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    response: Any = LanguageMiddleware(strict_headers(page))(request)
    start_response("503 Service Unavailable", list(response.items()))
    return [] if request.method == "HEAD" else [response.content]


def page(request: HttpRequest) -> HttpResponse:
    response = render(request, "upgrading.html", {"for_anyone": True})
    response["Refresh"] = response["Retry-After"] = REFRESH_SECONDS
    return response


class Handler(WSGIRequestHandler):
    timeout = 10

    def log_message(self, *line: Any) -> None:
        """Log nothing, because addresses hold keys."""


class Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True

    def __init__(self, listener: socket.socket) -> None:
        super().__init__(("", 0), Handler, bind_and_activate=False)
        self.socket.close()
        self.socket = listener
        self.server_name, self.server_port = listener.getsockname()[:2]
        self.setup_environ()

    def handle_error(self, *request: Any) -> None:
        """A visitor who is silent or hangs up is no fault of ours."""
