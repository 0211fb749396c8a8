"""Headers and language, for every page."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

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
        # Every page is one guest's, and Back must show the live hand.
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def _socket_policy(request: HttpRequest) -> str:
    """Safari before 15.4 does not count a site's own sockets as 'self'."""
    host, scheme = request.META.get("HTTP_HOST", ""), "wss" if request.is_secure() else "ws"
    return f"; connect-src 'self' {scheme}://{host}" if HOST.fullmatch(host) else ""


def chosen_language(request: HttpRequest) -> str | None:
    language = request.GET.get("lang")
    return language if language in dict(settings.LANGUAGES) else None


class LanguageMiddleware(LocaleMiddleware):
    """`?lang=es` switches any page, even an error page or one read with cookies blocked."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if language := chosen_language(request):
            translation.activate(language)
            request.LANGUAGE_CODE = language

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if language := chosen_language(request):
            response.set_cookie(
                settings.LANGUAGE_COOKIE_NAME,
                language,
                max_age=settings.LANGUAGE_COOKIE_AGE,
                secure=request.is_secure(),
                samesite="Lax",
            )
        return super().process_response(request, response)
