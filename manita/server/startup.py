"""Starting the site: each step from the command to the first visitor, in order."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import django
import redis
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.utils import timezone

from manita.gateway import static_files
from manita.storage import open_database
from manita.storage.backups import restored_mark
from manita.storage.database import Database
from manita.storage.faults import explained
from manita.storage.upgrade import say, upgrade

from . import loop, network, processes

WAITING = "Waiting for another Manita, which is upgrading or restoring the database."


def serve(host: str, port: int, workers: int) -> None:
    processes.stop_with_the_terminal()
    with network.listen(host, port) as listener:  # visitors who come early wait in its backlog
        _check_redis(workers)
        loop.install()
        django.setup()
        static_files.collect()
        network.raise_file_limit()
        with _prepared_database():
            if workers == 1:
                processes.work(listener, lambda: _announce(listener))
            else:
                processes.supervise(listener, workers, lambda: _announce(listener))


def _check_redis(workers: int) -> None:
    if settings.REDIS_URL:
        try:
            with redis.Redis.from_url(settings.REDIS_URL) as client:
                client.ping()
        except (redis.RedisError, ValueError, TypeError) as fault:
            raise ImproperlyConfigured(f"Cannot use the Redis at REDIS_URL: {fault}") from None
    elif workers > 1:
        raise ImproperlyConfigured(
            "Several workers need Redis to hear of each other's moves. "
            "Set REDIS_URL, or leave out --workers."
        )


@contextmanager
def _prepared_database() -> Iterator[None]:
    """Upgrade the database if need be, and then count as using it."""
    with ExitStack() as while_serving:
        with explained(f"Cannot use the database {connection.settings_dict['NAME']}"):
            database = while_serving.enter_context(open_database())
            try:
                with database.locked(when_kept_waiting=lambda: say(WAITING)):
                    upgrade(database)
                    database.stay_connected()
                    static_files.remove_old_versions()  # now that this version is sure to run
                _forgive_time_away(database)
            finally:
                database.disconnect_django()
        yield


def _forgive_time_away(database: Database) -> None:
    """Nobody could come while the site was stopped, so that time must count against nobody."""
    # These cannot be imported until Django is set up.
    from games.guests.models import Guest
    from lobby.sweep import give_back_lost_time

    # After a restore, any guest may have visited since the backup, and must not be removed.
    if (mark := restored_mark(database)).exists():
        Guest.objects.update(seen_at=timezone.now())
        mark.unlink(missing_ok=True)
    give_back_lost_time()


def _announce(listener: socket.socket) -> None:
    here, *elsewhere = network.urls(*listener.getsockname()[:2])
    if settings.PUBLIC_URL:
        lines = [f"Manita is at {settings.PUBLIC_URL.geturl()} (listening on {here})"]
    else:
        lines = [f"Manita is at {here}", *(f"On your network: {url}" for url in elsewhere)]
    print("\n".join(lines), flush=True)
