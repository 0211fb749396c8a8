"""Where a request really came from. Limits by IP, for pages and sockets, rest on this."""

import logging
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings

logger = logging.getLogger(__name__)

IP = IPv4Address | IPv6Address


def behind_proxy(application: Any) -> Any:
    """Believe X-Forwarded-For and X-Forwarded-Proto from a trusted proxy, and from nobody else."""

    async def forwarded(scope: Any, receive: Any, send: Any) -> None:
        client, port = _parse(scope["client"][0]), scope["client"][1]
        hops, schemes = _values(scope, b"x-forwarded-for"), _values(scope, b"x-forwarded-proto")
        if _is_trusted(client):
            if scope["type"] == "http" and schemes[-1:] == ["https"]:
                scope = {**scope, "scheme": "https"}
            client = _first_untrusted(client, hops)
        elif hops and settings.TRUSTED_PROXIES:
            logger.warning("%s forwards requests but is not in MANITA_TRUSTED_PROXIES", client)
        await application({**scope, "client": [_subscriber(client), port]}, receive, send)

    return forwarded


def _first_untrusted(client: IP, hops: list[str]) -> IP:
    """Each proxy appends the IP that it heard from. The rest is whatever the client wrote."""
    while hops and _is_trusted(client):
        try:
            client = _parse(hops.pop())
        except ValueError:
            break
    return client


def _subscriber(ip: IP) -> str:
    """One IPv6 subscriber has a whole /64 to choose from."""
    return str(IPv6Address(int(ip) >> 64 << 64) if ip.version == 6 else ip)


def _is_trusted(ip: IP) -> bool:
    return any(ip in network for network in settings.TRUSTED_PROXIES)


def _parse(text: str) -> IP:
    ip = ip_address(text)
    return getattr(ip, "ipv4_mapped", None) or ip


def _values(scope: Any, header: bytes) -> list[str]:
    lines = (value.decode("latin1") for name, value in scope["headers"] if name == header)
    return [value.strip() for line in lines for value in line.split(",")]
