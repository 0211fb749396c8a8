"""What each of a server's connections to PostgreSQL does first.

It is done after connecting, because PgBouncer refuses start-up options.
"""

from typing import Any, Self

import psycopg

# The schema in which Django finds Manita's tables, or else the one in which it would make them.
SCHEMA = """coalesce(
    (SELECT relnamespace FROM pg_class WHERE oid = to_regclass('games_table')),
    (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
)"""
# An upgrade or a restore knows by this lock which schema a connection serves.
MARK = 0x6D616E69  # any number that no other program takes: "mani"
MARK_AS_SERVING = f"SELECT pg_advisory_lock_shared({MARK}, {SCHEMA}::int)"
# All sockets share one database thread, which a stuck lock must not block. The URL may set its own.
SET_LOCK_TIMEOUT = """
SELECT set_config(name, '5s', false) FROM pg_settings
WHERE name = 'lock_timeout' AND source <> 'client'
"""


class Session(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *arguments: Any, **options: Any) -> Self:
        session = super().connect(*arguments, **options)
        session.execute(f"{SET_LOCK_TIMEOUT}; {MARK_AS_SERVING}")
        return session
