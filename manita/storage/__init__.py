"""Looking after the database as a whole: backing it up, restoring it and upgrading it."""

from contextlib import closing

from django.db import connection

from .database import Database


def open_database() -> closing[Database]:
    if connection.vendor == "sqlite":
        from .sqlite import SQLite

        return closing(SQLite())
    from .postgresql import PostgreSQL  # it needs psycopg, which is optional

    return closing(PostgreSQL())
