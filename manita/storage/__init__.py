"""Looking after the database as a whole: backing it up, restoring it and upgrading it."""

from contextlib import closing

from django.db import connection

from .database import Database
from .postgresql import PostgreSQL
from .sqlite import SQLite


def open_database() -> closing[Database]:
    return closing(SQLite() if connection.vendor == "sqlite" else PostgreSQL())
