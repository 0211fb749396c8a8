"""The whole site as one ASGI application: static files, pages and sockets."""

import logging
import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "manita.settings")
pages = get_asgi_application()  # sets Django up, which the imports below need

from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import re_path

from games.computer.skill import keep_reviewing
from games.computer.turn import keep_playing
from games.live import heartbeat, live_tables, socket
from games.live.consumers import TableConsumer
from games.practice.daily import keep_choosing
from games.runtime import background, pubsub, timer
from games.tables.calls import keep_settling_calls
from lobby.chores import keep_doing_chores
from lobby.home.feed import LobbyConsumer, keep_lobby_current
from lobby.strangers.feed import PlaceConsumer, keep_places
from lobby.tournaments.feed import TournamentConsumer, keep_tournament_pages_current
from lobby.tournaments.rounds import keep_tournaments_going

from .gateway.health import with_health_check
from .gateway.origins import deny, same_origin
from .gateway.page_queue import queued
from .gateway.proxy import behind_proxy
from .gateway.static_files import with_static_files
from .middleware.bodies import with_parsable_content_type
from .storage.checkpoints import keep_log_short

logger = logging.getLogger(__name__)


async def log_load() -> None:
    await timer.sleep(300)
    if socket.count():
        logger.info("%s sockets open, at %s tables", socket.count(), len(live_tables.by_slug))


routes: dict[str, Any] = {
    r"^ws/t/(?P<slug>[-a-zA-Z0-9_]+)/$": TableConsumer.as_asgi(),
    r"^ws/lobby/$": LobbyConsumer.as_asgi(),
    r"^ws/place/$": PlaceConsumer.as_asgi(),
    r"^ws/tournaments/(?P<slug>[-a-zA-Z0-9_]+)/$": TournamentConsumer.as_asgi(),
    r"": deny,
}
paths: list[Any] = [re_path(pattern, consumer) for pattern, consumer in routes.items()]
http = with_static_files(queued(with_parsable_content_type(pages)))
site = with_health_check(
    behind_proxy(ProtocolTypeRouter({"http": http, "websocket": same_origin(URLRouter(paths))}))
)
JOBS = (
    pubsub.relay,
    heartbeat.keep_pulse,
    keep_lobby_current,
    keep_places,
    keep_settling_calls,
    keep_playing,
    keep_tournaments_going,
    keep_tournament_pages_current,
    keep_doing_chores,
    keep_reviewing,
    keep_choosing,
    keep_log_short,
    log_load,
)


def start_background_work() -> None:
    """Call this on the server's event loop. Only the first call does anything."""
    background.start(*JOBS)


async def application(scope: Any, receive: Any, send: Any) -> None:
    start_background_work()  # for a server other than our own, since daphne has no lifespan events
    await site(scope, receive, send)
