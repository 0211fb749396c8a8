"""The whole site as one ASGI application: static files, pages and sockets."""

import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "manita.settings")
pages = get_asgi_application()  # sets Django up, which the imports below need

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import re_path

from games import background
from games.consumers import TableConsumer
from games.rooms import keep_pulse
from lobby.chores import keep_house
from lobby.consumers import LobbyConsumer, keep_lobby_current

from .assets import with_assets
from .sockets import same_origin

routes: dict[str, Any] = {
    r"^ws/t/(?P<address>[-a-zA-Z0-9_]+)/$": TableConsumer.as_asgi(),
    r"^ws/lobby/$": LobbyConsumer.as_asgi(),
    r"": WebsocketDenier.as_asgi(),
}
sockets: list[Any] = [re_path(pattern, consumer) for pattern, consumer in routes.items()]
router = ProtocolTypeRouter(
    {"http": with_assets(pages), "websocket": same_origin(URLRouter(sockets))}
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # daphne has no lifespan events, so the first visitor starts the background work.
    background.start(keep_pulse, keep_lobby_current, keep_house)
    await router(scope, receive, send)
