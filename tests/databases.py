"""Fixtures that put another database in place of the tests' usual SQLite file.

It is the database of the test's own threads, and of any `Server` that the test starts. The `site`
fixture keeps to the usual one.
"""

from contextlib import contextmanager
from itertools import count

import psycopg
import pytest
from django.core.management import call_command
from django.db import ConnectionHandler, connection, connections

from manita import environment

from .programs import Postgres

_numbers = count()


@contextmanager
def using(config):
    usual, ours = connections["default"], ConnectionHandler({"default": config})["default"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(connections.settings, "default", ours.settings_dict)  # for new threads
        connections["default"] = ours
        try:
            yield
        finally:
            ours.close()
            connections["default"] = usual


@contextmanager
def connected_to(url):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DATABASE_URL", url)
        with using({**environment.database(None), "OPTIONS": {}}):
            yield


@contextmanager
def new_database(postgres, template="template0"):
    """The URL of another database on that PostgreSQL, which is dropped afterwards."""
    name = f"test_{next(_numbers)}"
    with psycopg.connect(postgres.url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY file_copy")
        try:
            yield postgres.url.removesuffix("postgres") + name
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def shared_postgres():
    """One PostgreSQL for all the tests in this process, since starting one takes seconds."""
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(scope="session")
def migrated_template(shared_postgres, django_db_blocker):
    with new_database(shared_postgres) as url:
        with django_db_blocker.unblock(), connected_to(url):
            call_command("migrate", verbosity=0)
        yield url.rpartition("/")[2]


@pytest.fixture
def postgres(shared_postgres, migrated_template, db):
    """A new PostgreSQL database with Manita's tables. Its URL is the fixture's value."""
    with new_database(shared_postgres, migrated_template) as url, connected_to(url):
        yield url


@pytest.fixture
def empty_postgres(shared_postgres, db):
    """The same, with no tables."""
    with new_database(shared_postgres) as url, connected_to(url):
        yield url


@pytest.fixture
def own_postgres(db):
    """A whole PostgreSQL with no tables, for a test that stops it or changes its roles."""
    with Postgres() as postgres, connected_to(postgres.url):
        yield postgres


@pytest.fixture
def empty_sqlite(db, tmp_path):
    with using({"ENGINE": "django.db.backends.sqlite3", "NAME": tmp_path / "old.sqlite3"}):
        connection.cursor().execute("PRAGMA journal_mode=WAL")  # as every release has left it
        yield


@pytest.fixture(params=["sqlite", "postgres"])
def empty_database(request, db):
    """The test runs on a database of each kind, with no tables."""
    request.getfixturevalue(f"empty_{request.param}")


@pytest.fixture(params=["sqlite", "postgres"])
def each_database(request, transactional_db):
    """The test runs on a database of each kind, with Manita's tables. Name this before `ana`."""
    if request.param == "postgres":
        request.getfixturevalue("postgres")
