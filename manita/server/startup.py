"""The checks and the upgrade that run before the server accepts players."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

import redis
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.utils import timezone

from games.guests.models import Guest
from games.tables import lifecycle, presence
from lobby.tournaments import rounds
from manita.storage import open_database
from manita.storage.backups import restored_mark
from manita.storage.database import Database
from manita.storage.faults import explained
from manita.storage.progress import say
from manita.storage.upgrade import upgrade

from .interlude import asking_visitors_to_wait


def check_redis() -> None:
    if settings.REDIS_URL:
        try:
            with redis.Redis.from_url(settings.REDIS_URL) as client:
                client.ping()
        except (redis.RedisError, ValueError, TypeError) as fault:
            raise ImproperlyConfigured(f"Cannot use the Redis at REDIS_URL: {fault}") from None


@contextmanager
def prepared_database(listener: socket.socket) -> Iterator[None]:
    """Upgrade the database if need be, and then count as using it."""
    with ExitStack() as while_serving:
        with explained(f"Cannot use the database {connection.settings_dict['NAME']}"):
            database = while_serving.enter_context(open_database())
            try:
                _upgrade_in_turn(database, listener)
                _spare_guests_after_a_restore(database)
                presence.restart()
                lifecycle.restart_calls()
                rounds.resume_all()
            finally:
                database.disconnect_django()
        yield


def _spare_guests_after_a_restore(database: Database) -> None:
    """Any of them may have visited since the backup, and must not be removed as long gone."""
    if (mark := restored_mark(database)).exists():
        Guest.objects.update(seen_at=timezone.now())
        mark.unlink(missing_ok=True)


def _upgrade_in_turn(database: Database, listener: socket.socket) -> None:
    with ExitStack() as meanwhile:

        @cache  # so that it acts once
        def ask_visitors_to_wait() -> None:
            meanwhile.enter_context(asking_visitors_to_wait(listener))

        def wait_for_the_other() -> None:
            say("Waiting for another Manita, which is upgrading or restoring the database.")
            ask_visitors_to_wait()

        with database.locked(when_kept_waiting=wait_for_the_other):
            upgrade(database, on_start=ask_visitors_to_wait)
            database.stay_connected()
