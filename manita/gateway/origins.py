"""Which pages may open a socket."""

import logging
from typing import Any

logger = logging.getLogger(__name__)


async def deny(scope: Any, receive: Any, send: Any) -> None:
    """Refuse a socket. Channels' own denier is a consumer, so it would need Redis to be up."""
    await receive()
    await send({"type": "websocket.close"})


def same_origin(application: Any) -> Any:
    """Refuse sockets that another site's page opens with our guest's cookie.

    Channels' own validator goes by ALLOWED_HOSTS, and so lets any site in when that is `*`.
    """

    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        origin, host = _header(scope, b"origin"), _header(scope, b"host")
        if host and origin.partition("://")[2].lower() == host.lower():
            await application(scope, receive, send)
        else:
            logger.warning(
                "Refused a socket from %.100r to %.100r. If both are your site, have your proxy "
                "pass on the Host header unchanged",
                origin,
                host,
            )
            await deny(scope, receive, send)

    return guarded


def _header(scope: Any, name: bytes) -> str:
    headers: dict[bytes, bytes] = dict(scope["headers"])
    return headers.get(name, b"").decode("latin1")
