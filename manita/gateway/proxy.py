"""Finding a request's real IP, scheme and host behind a proxy. The limits by IP depend on it."""

import logging
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from games.limits import Throttle

logger = logging.getLogger(__name__)

IP = IPv4Address | IPv6Address

_warnings = Throttle(burst=1, per_second=1 / 3600)  # by proxy


def behind_proxy(application: Any) -> Any:
    """Give the application the browser's IP, scheme and host, and the `peer` that connected."""

    async def forwarded(scope: Any, receive: Any, send: Any) -> None:
        peer, port = _parse(scope["client"][0]), scope["client"][1]
        hops = _values(scope, b"x-forwarded-for")
        says_https = _values(scope, b"x-forwarded-proto")[-1:] == ["https"]
        _warn_of_shared_limits(peer, hops, says_https)
        host = ",".join(_values(scope, b"host"))
        from_https = _values(scope, b"origin") == [f"https://{host.removesuffix(':443')}"]
        # A site that requires HTTPS believes only its trusted proxy about the scheme. Any other
        # site believes anyone, so that a tunnel needs no settings. A false claim then affects only
        # the response to the client that made it.
        secure = (says_https and is_trusted(peer)) if settings.HTTPS else (says_https or from_https)
        # Browsers leave the usual port out of Origin, and some proxies put it into Host.
        usual_port = b":443" if says_https or from_https else b":80"
        headers = [
            (b"host", header[1].removesuffix(usual_port)) if header[0] == b"host" else header
            for header in scope["headers"]
        ]

        client = [_ip_for_limits(_first_untrusted(peer, hops)), port]
        scope = {**scope, "peer": peer, "client": client, "headers": headers}
        if secure and scope["type"] == "http":
            scope["scheme"] = "https"
        await application(scope, receive, send)

    return forwarded


def _warn_of_shared_limits(peer: IP, hops: list[str], says_https: bool) -> None:
    if hops and not is_trusted(peer):
        advice = "add it to MANITA_TRUSTED_PROXIES"
    elif says_https and not hops:
        advice = "have it set X-Forwarded-For"
    else:
        return
    if _warnings.allows(peer):
        logger.warning("All who come through %s share its limits. If it is yours, %s", peer, advice)


def _first_untrusted(client: IP, hops: list[str]) -> IP:
    """The client's IP: the last address in the chain of hops that is not a trusted proxy's.

    Each proxy appends the IP that connected to it. Anything earlier is whatever the client wrote.
    """
    while hops and is_trusted(client):
        try:
            client = _parse(_without_port(hops.pop()))
        except ValueError:
            break
    return client


def _ip_for_limits(ip: IP) -> str:
    """The IP to count limits by. For IPv6 that is the /64, since one subscriber has all of it."""
    return str(IPv6Address(int(ip) >> 64 << 64) if ip.version == 6 else ip)


def is_trusted(ip: IP) -> bool:
    return any(ip in network for network in settings.TRUSTED_PROXIES)


def _parse(text: str) -> IP:
    ip = ip_address(text)
    return getattr(ip, "ipv4_mapped", None) or ip


def _without_port(hop: str) -> str:
    """Some proxies write 192.0.2.1:4711, or [2001:db8::1]:4711."""
    is_bare_ipv6 = hop.count(":") > 1 and not hop.startswith("[")
    return hop if is_bare_ipv6 else urlsplit(f"//{hop}").hostname or ""


def _values(scope: Any, header: bytes) -> list[str]:
    lines = (value.decode("latin1") for name, value in scope["headers"] if name == header)
    return [value.strip() for line in lines for value in line.split(",")]
