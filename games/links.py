"""Links to pass from one phone to another."""

from functools import lru_cache
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest
from django.utils.safestring import SafeString

Reach = Literal["computer", "network", "anywhere"]
LOCAL_DOMAINS: dict[str, Reach] = {"localhost": "computer", "local": "network"}


def shareable(request: HttpRequest, path: str) -> dict[str, str]:
    link = request.build_absolute_uri(path)
    return {"link": link, "qr": _qr_code(link)}


@lru_cache(maxsize=32)  # everyone in a tournament is shown the same one
def _qr_code(link: str) -> SafeString:
    picture = segno.make(link, error="m").svg_inline(omitsize=True, border=3, dark="#231A14")
    return SafeString(picture)


def reach(link: str) -> Reach:
    """From how far away a link can be opened, judging by its host."""
    host = urlsplit(link).hostname or ""
    try:
        ip = ip_address(host)
    except ValueError:
        return LOCAL_DOMAINS.get(host.rpartition(".")[2], "anywhere")
    if ip.is_loopback or ip.is_unspecified:
        return "computer"
    return "anywhere" if ip.is_global else "network"
