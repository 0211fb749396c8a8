"""The checks and the upgrade that run before the server accepts players."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import redis
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.utils import timezone

from games.models import Guest
from games.tables import lifecycle, presence
from lobby.tournaments import timekeeping
from manita.storage import open_database
from manita.storage.backups import restored_mark
from manita.storage.database import Database
from manita.storage.faults import explained
from manita.storage.upgrade import say, upgrade

WAITING = "Waiting for another Manita, which is upgrading or restoring the database."


def check_redis() -> None:
    if settings.REDIS_URL:
        try:
            with redis.Redis.from_url(settings.REDIS_URL) as client:
                client.ping()
        except (redis.RedisError, ValueError, TypeError) as fault:
            raise ImproperlyConfigured(f"Cannot use the Redis at REDIS_URL: {fault}") from None


@contextmanager
def prepared_database() -> Iterator[None]:
    """Upgrade the database if need be, and then count as using it."""
    with ExitStack() as while_serving:
        with explained(f"Cannot use the database {connection.settings_dict['NAME']}"):
            database = while_serving.enter_context(open_database())
            try:
                with database.locked(when_kept_waiting=lambda: say(WAITING)):
                    upgrade(database)
                    database.stay_connected()
                _spare_guests_after_a_restore(database)
                presence.restart()
                lifecycle.restart_calls()
                timekeeping.resume_all()
            finally:
                database.disconnect_django()
        yield


def _spare_guests_after_a_restore(database: Database) -> None:
    """Any of them may have visited since the backup, and must not be removed as long gone."""
    if (mark := restored_mark(database)).exists():
        Guest.objects.update(seen_at=timezone.now())
        mark.unlink(missing_ok=True)
