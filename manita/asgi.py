"""The whole site as one ASGI application: static files, pages and sockets."""

import logging
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import starmap
from typing import Any, cast

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "manita.settings")
django.setup(set_prefix=False)  # the imports below need this

from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import path, re_path

from games.computer import skill
from games.live import live_tables, socket
from games.live.socket import Feed, PageSocket
from games.live.table_feed import TableFeed
from games.practice import daily
from games.runtime import background, pubsub
from games.runtime.database import query_on
from lobby import sweep
from lobby.handovers.cards import HandoverFeed
from lobby.home.feed import LobbyFeed
from lobby.notices.notice import NoticeFeed
from lobby.strangers.kept_seats import KeptSeatFeed
from lobby.strangers.listing import OthersFeed
from lobby.tournaments.feed import TournamentFeed

from .gateway.health import with_health_check
from .gateway.origins import deny, same_origin
from .gateway.page_queue import Pages, queued
from .gateway.proxy import behind_proxy
from .gateway.static_files import with_static_files
from .middleware.bodies import with_parsable_content_type
from .storage.checkpoints import keep_log_short

logger = logging.getLogger(__name__)


async def log_load() -> None:
    if socket.count():
        logger.info("%s sockets open, at %s tables", socket.count(), len(live_tables.by_slug))


# A socket's address names its own feed, and its query adds any asides.
FEEDS: dict[str, type[Feed]] = {
    "ws/t/<slug:slug>/": TableFeed,
    "ws/lobby/": LobbyFeed,
    "ws/place/": KeptSeatFeed,
    "ws/notice/": NoticeFeed,
    "ws/tournaments/<slug:slug>/": TournamentFeed,
}
ASIDES: dict[str, type[Feed]] = {
    "place": KeptSeatFeed,
    "strip": TournamentFeed,
    "handover": HandoverFeed,
    "others": OthersFeed,
    "notice": NoticeFeed,
}

# Each background job, and the seconds between one round of it and the next.
JOBS: dict[background.Job, float] = {
    socket.beat: socket.BEAT_SECONDS / socket.BATCHES,
    socket.refresh_feeds: 0.3,
    partial(query_on, ThreadPoolExecutor(1), sweep.act_on_deadlines): 0.5,
    partial(query_on, ThreadPoolExecutor(1), sweep.do_chores): 60,
    pubsub.relay: 0.1,  # it returns only if Redis fails
    skill.review_hands: 10,
    daily.choose_ahead: 5,
    keep_log_short: 0.25,
    log_load: 300,
}

consumers: dict[str, Any] = {
    route: PageSocket.as_asgi(feed=feed, asides=ASIDES) for route, feed in FEEDS.items()
}
paths: list[Any] = [*starmap(path, consumers.items()), re_path("", cast(Any, deny))]
http = with_static_files(queued(with_parsable_content_type(Pages())))
site = with_health_check(
    behind_proxy(ProtocolTypeRouter({"http": http, "websocket": same_origin(URLRouter(paths))}))
)


def start_background_work() -> None:
    """Call this on the server's event loop. Only the first call does anything."""
    background.start(JOBS)


async def application(scope: Any, receive: Any, send: Any) -> None:
    start_background_work()  # for a server other than our own, since daphne has no lifespan events
    await site(scope, receive, send)
