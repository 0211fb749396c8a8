"""The checks and the migration that run before the server accepts players."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import redis
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error as DatabaseFault
from django.db import connections

from games.tables import lifecycle, presence
from lobby.tournaments import timekeeping

MIGRATION_LOCK = 0x6D616E697461  # any number that no other program takes: "manita"


def check_redis() -> None:
    if settings.REDIS_URL:
        try:
            with redis.Redis.from_url(settings.REDIS_URL) as client:
                client.ping()
        except (redis.RedisError, ValueError, TypeError) as fault:
            raise ImproperlyConfigured(f"Cannot use the Redis at REDIS_URL: {fault}") from None


def prepare_database() -> None:
    database: Any = connections["default"]
    try:
        with _migration_lock(database):
            call_command("migrate", verbosity=0)
        presence.restart()
        lifecycle.restart_calls()
        timekeeping.resume_all()
    except (DatabaseFault, database.Database.Error) as fault:
        name, reason = database.settings_dict["NAME"], str(fault).strip().partition("\n")[0]
        raise ImproperlyConfigured(f"Cannot use the database {name}: {reason}") from None
    finally:
        database.close()
        if database.vendor == "postgresql":
            database.close_pool()


@contextmanager
def _migration_lock(database: Any) -> Iterator[None]:
    """Hold a lock, so that servers that start together migrate one at a time.

    On either database, the lock is released if its process dies.
    """
    if database.vendor == "sqlite":
        path = f"{database.settings_dict['NAME']}-lock"
        with closing(sqlite3.connect(path, timeout=3600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
    else:
        # Connect directly, because the pool would hide the reason for a failure to connect.
        with database.Database.connect(**database.get_connection_params(), autocommit=True) as lock:
            lock.execute("SET lock_timeout = 0")
            lock.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            yield
