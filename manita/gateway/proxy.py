"""A visitor's real IP, scheme and host behind a proxy, and the error for a misconfigured one.

uvicorn's middleware reads the forwarded headers, and believes only MANITA_TRUSTED_PROXIES.
"""

import logging
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from games.guests.identity import Handler
from manita.pages.errors import error_page

logger = logging.getLogger(__name__)

LONGEST_HOST = 260  # a domain name and a port. A link to a longer one would not fit a QR code


def behind_proxy(application: Any) -> Any:
    """Give the application the browser's IP, scheme and host, and the `peer` that connected."""

    async def before_reading(scope: Any, receive: Any, send: Any) -> None:
        scope = {**scope, "peer": _parse(scope["client"][0])}
        await read_forwarded_headers(scope, receive, send)

    async def after_reading(scope: Any, receive: Any, send: Any) -> None:
        scope["client"] = (_ip_for_limits(scope), scope["client"][1])
        # Some tunnels add no header. A form's Origin then shows that the browser is on HTTPS.
        sent = dict(scope["headers"])
        schemes = (sent.get(b"x-forwarded-proto", b""), sent.get(b"origin", b""))
        says_https = any(scheme.startswith(b"https") for scheme in schemes)
        # A site that does not require HTTPS believes anyone about it, so that a tunnel needs no
        # settings. A false claim affects only the response to the client that made it.
        if says_https and not settings.HTTPS and scope["type"] == "http":
            scope["scheme"] = "https"
        # Browsers leave the usual port out of Origin, and some proxies put it into Host.
        usual_port = b":443" if says_https else b":80"
        scope["headers"] = [
            (name, value.removesuffix(usual_port) if name == b"host" else value)
            for name, value in scope["headers"]
        ]
        await application(scope, receive, send)

    # A socket that takes both kinds of IP writes an IPv4 address as ::ffff:192.0.2.1.
    networks = settings.TRUSTED_PROXIES
    mapped = [f"::ffff:{net[0]}/{96 + net.prefixlen}" for net in networks if net.version == 4]
    read_forwarded_headers = ProxyHeadersMiddleware(after_reading, [*map(str, networks), *mapped])
    return before_reading


def _ip_for_limits(scope: Any) -> str:
    """The IP to count limits by. For IPv6 that is the /64, since one subscriber has all of it."""
    try:
        ip = _parse(scope["client"][0])
    except ValueError:  # uvicorn passes on whatever the header said
        ip = scope["peer"]
    return str(IPv6Address(int(ip) >> 64 << 64) if ip.version == 6 else ip)


def _parse(text: str) -> IPv4Address | IPv6Address:
    ip = ip_address(text)
    return getattr(ip, "ipv4_mapped", None) or ip


def refuse_wrong_address(get_response: Handler) -> Handler:
    """Refuse a request whose host or scheme is not the site's, and name the settings to check."""

    def middleware(request: HttpRequest) -> HttpResponse:
        peer = getattr(request, "scope", {}).get("peer")
        if _has_right_host(request) and not _would_redirect_for_ever(request, peer):
            return get_response(request)
        with translation.override("en"):
            logger.warning("%s", _advice(request, peer))
        title = _("This site may not be set up right")
        return error_page(request, 400, title, _advice(request, peer))

    return middleware


def _has_right_host(request: HttpRequest) -> bool:
    """Whether the site goes by that name, and a form was sent to the host that it came from."""
    try:
        host = request.get_host().lower()
    except DisallowedHost:
        return False
    origin = request.headers.get("Origin", "").partition("://")[2].lower()
    return len(host) <= LONGEST_HOST and (request.method != "POST" or origin in ("", host))


def _would_redirect_for_ever(request: HttpRequest, peer: Any) -> bool:
    """Whether the browser may already be on HTTPS, behind a proxy that we cannot learn it from."""
    scheme = request.headers.get("X-Forwarded-Proto")
    if not settings.HTTPS or request.is_secure() or scheme == "http" or not peer:
        return False
    is_trusted = any(peer in network for network in settings.TRUSTED_PROXIES)
    return bool(is_trusted or scheme or "X-Forwarded-For" in request.headers)


def _advice(request: HttpRequest, peer: Any) -> str:
    return _(
        "The server was asked for “%(address)s” from %(ip)s, and nothing has changed. If you run "
        "it, set MANITA_URL to the address that players open, add your proxy to "
        "MANITA_TRUSTED_PROXIES, and have it pass on the Host header and set X-Forwarded-Proto."
    ) % {"address": f"{request.scheme}://{request.headers.get('Host', '')[:100]}", "ip": peer}
