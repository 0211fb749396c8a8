"""Refusing request bodies that none of our forms would send, and cleaning all fields."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict

from games.guests.identity import Handler
from games.text.typed import storable
from manita.pages.errors import bad_request

UNREADABLE = (b"content-type", b"application/octet-stream; charset=unknown")


def with_parsable_content_type(application: Any) -> Any:
    """Replace a Content-Type that has encoded parameters with one that Django can parse.

    On some, such as `charset*=x''y`, Django fails before any middleware runs. The replacement has
    an unknown charset, so `refuse_unreadable_bodies` refuses a POST that has it.
    """

    async def parsable(scope: Any, receive: Any, send: Any) -> None:
        headers = [
            UNREADABLE if name == b"content-type" and b"*" in value else (name, value)
            for name, value in scope["headers"]
        ]
        await application({**scope, "headers": headers}, receive, send)

    return parsable


def refuse_unreadable_bodies(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        # In these two cases the server has already thrown the body away.
        if length.isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return bad_request(request, None, status=413)
        if "Transfer-Encoding" in request.headers:
            return bad_request(request, None, status=411)
        charset = (request.content_params or {}).get("charset", "utf-8")
        if request.method == "POST" and charset.lower() != "utf-8":
            return bad_request(request, None)
        return get_response(request)

    return middleware


def clean_fields(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        request.GET, request.POST = _cleaned(request.GET), _cleaned(request.POST)
        return get_response(request)

    return middleware


def _cleaned(fields: QueryDict) -> Any:
    cleaned = QueryDict(mutable=True)
    for name, values in fields.lists():
        cleaned.setlist(storable(name), list(map(storable, values)))
    return cleaned
