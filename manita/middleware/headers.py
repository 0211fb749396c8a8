"""The security and caching headers of every page."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.guests.identity import Handler

HOST = re.compile(r"[a-zA-Z0-9.-]+(:[0-9]+)?")
POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def strict_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (settings.DEBUG and response.status_code >= 400):  # debug pages use inline styles
            response["Content-Security-Policy"] = POLICY + _socket_policy(request)
        # No page is stored, because each is for one guest and Back must show the hand as it is now.
        # The answer to a form is the exception: Back cannot ask for it again, and would fail.
        is_answer = request.method == "POST"
        response.setdefault("Cache-Control", "private, no-cache" if is_answer else "no-store")
        return response

    return middleware


def _socket_policy(request: HttpRequest) -> str:
    """The directive that allows our sockets. Safari before 15.4 does not count them as 'self'."""
    host, scheme = request.META.get("HTTP_HOST", ""), "wss" if request.is_secure() else "ws"
    return f"; connect-src 'self' {scheme}://{host}" if HOST.fullmatch(host) else ""
