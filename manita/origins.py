"""Who may open a socket."""

from typing import Any
from urllib.parse import urlsplit


async def deny(scope: Any, receive: Any, send: Any) -> None:
    """Channels' own denier is a consumer, and so would need Redis to say no."""
    await receive()
    await send({"type": "websocket.close"})


def same_origin(application: Any) -> Any:
    """Refuse sockets that another site's page opens with our guest's cookie.

    Channels' own validator goes by ALLOWED_HOSTS, and so lets any site in when that is `*`.
    """

    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        try:
            ours = urlsplit(headers[b"origin"]).netloc.lower() == headers[b"host"].lower()
        except (KeyError, ValueError):
            ours = False
        await (application if ours else deny)(scope, receive, send)

    return guarded
