"""Folding SQLite's write-ahead log into the database while nobody can write.

Before 3.51.3, SQLite can damage the file if one connection's checkpoint overlaps another's write
(https://sqlite.org/wal.html#walresetbug). Its automatic checkpoints take no write lock, so the
settings turn them off. The one that it makes as the last connection closes locks the whole file.
"""

from contextlib import closing
from pathlib import Path

from django.db import connection, transaction

from games.runtime import database
from manita.environment import SQLITE_LOG_BYTES


async def keep_log_short() -> None:
    if connection.vendor == "sqlite" and is_log_long():
        await database.query(checkpoint)  # on the moves' thread, or it would race them for the lock


def is_log_long() -> bool:
    log = Path(f"{Path(connection.settings_dict['NAME']).resolve()}-wal")
    return log.exists() and log.stat().st_size > SQLITE_LOG_BYTES


def checkpoint() -> None:
    """One connection holds the write lock for another, since no transaction can checkpoint.

    A FULL checkpoint would not do. When it cannot get that lock, it goes on without it.
    """
    with closing(connection.copy()) as other, other.cursor() as cursor, transaction.atomic():
        cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
