"""Repairing links that a chat has damaged with punctuation or capitals, or has cut short."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import is_valid_path

from games.guests.identity import Handler
from games.links import is_cut_short
from manita.pages.errors import incomplete_link

PUNCTUATION = re.compile(r"(?:[).,;:!?*~'\]]|%22|%27|%3E){1,9}$", re.I)


def mend_query(get_response: Handler) -> Handler:
    """Strip trailing punctuation from the query string, and lower its case if it is all capitals.

    This must run before anything reads the query. None of our own queries ends in punctuation or is
    all in capitals.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        query = PUNCTUATION.sub("", request.META.get("QUERY_STRING", ""))
        request.META["QUERY_STRING"] = query.lower() if query.isupper() else query
        return get_response(request)

    return middleware


def mend_path(get_response: Handler) -> Handler:
    """Redirect a damaged path to the one that was meant, or say that the link was cut short.

    This acts only after a 404 or a 410, so a link that works is never changed.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code not in (404, 410) or request.method not in ("GET", "HEAD"):
            return response
        if not request.resolver_match and (path := _intended_path(request.path)):
            return redirect(f"{path}?{request.GET.urlencode()}" if request.GET else path)
        if is_cut_short(request.path, request.GET.get("k", "")):
            return incomplete_link(request)
        return response

    return middleware


def _intended_path(path: str) -> str | None:
    path = re.split(r"[^\w/.-]", path)[0]
    folder, _, last = path.rpartition("/")
    path = f"{folder}/{last.rstrip('.') if last.strip('._-') else ''}"
    path = path.lower() if path.isupper() else re.sub(r"^/\w+", lambda top: top[0].lower(), path)
    return next((meant for meant in (path, f"{path}/") if is_valid_path(meant)), None)
