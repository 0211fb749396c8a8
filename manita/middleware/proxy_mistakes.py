"""Detecting a proxy that is set up wrongly. The error page and the log both say what to change."""

import logging

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _

from games.guests.identity import Handler
from manita.gateway.proxy import is_trusted
from manita.pages.errors import error_page

logger = logging.getLogger(__name__)

LONGEST_HOST = 260  # a domain name and a port. A link to a longer one would not fit a QR code


def explain_proxy_mistakes(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not (mistake := _mistake(request)):
            return get_response(request)
        with translation.override("en"):
            logger.warning("%s", _mistake(request))
        return error_page(request, 400, _("This site may not be set up right"), mistake)

    return middleware


def _mistake(request: HttpRequest) -> str | None:
    return _wrong_host(request) or _hidden_https(request) or _lost_upgrade(request)


def _wrong_host(request: HttpRequest) -> str | None:
    try:
        if len(host := request.get_host()) > LONGEST_HOST:
            raise DisallowedHost
    except DisallowedHost:
        return _(
            "The server was asked for “%(host)s”, which is not its name. If you run it, check "
            "MANITA_URL, and have your proxy pass on the Host header unchanged."
        ) % {"host": request.headers.get("Host", "")[:100]}
    origin = request.headers.get("Origin", "").partition("://")[2]
    if request.method == "POST" and origin and origin.lower() != host.lower():
        return _(
            "The form came from “%(origin)s” but was sent to “%(host)s”, so nothing has changed. "
            "If both are your site, have your proxy pass on the Host header unchanged, and set "
            "MANITA_URL to the address that players open."
        ) % {"origin": origin[:100], "host": host[:100]}
    return None


def _hidden_https(request: HttpRequest) -> str | None:
    """What to change if the proxy hides that the browser came by HTTPS, or None.

    Without this check, a browser that is already on HTTPS would be redirected to it for ever.
    """
    proxy = getattr(request, "scope", {}).get("peer")
    scheme = request.headers.get("X-Forwarded-Proto", "")
    if not settings.HTTPS or request.is_secure() or not proxy or scheme == "http":
        return None
    if is_trusted(proxy):
        return _(
            "The proxy did not say whether you came by HTTPS. If you run this site, have it set "
            "the X-Forwarded-Proto header."
        )
    if scheme or "X-Forwarded-For" in request.headers:
        return _(
            "The server does not trust the proxy at %(ip)s. If it is yours, add it to "
            "MANITA_TRUSTED_PROXIES."
        ) % {"ip": proxy}
    # A proxy that sets no headers looks just like a browser on plain HTTP, which should be
    # redirected. So this case is only logged.
    logger.warning(
        "Redirected %s to HTTPS. If that is your proxy, add it to MANITA_TRUSTED_PROXIES and "
        "have it set X-Forwarded-Proto and X-Forwarded-For",
        proxy,
    )
    return None


def _lost_upgrade(request: HttpRequest) -> str | None:
    if not request.path.startswith("/ws/"):
        return None
    return _(
        "A WebSocket arrived as a plain request. If you run this site, have your proxy pass on "
        "the Upgrade and Connection headers."
    )
