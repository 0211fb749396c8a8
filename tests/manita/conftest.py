from contextlib import contextmanager

import pytest
from django.db import ConnectionHandler, connection, connections

from manita import environment
from tests.browser.conftest import browser, visit  # noqa: F401

from .programs import Postgres, Redis


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as redis:
        yield redis


@contextmanager
def connected_to(postgres):
    """Make a PostgreSQL the database of this thread, and of the servers that it starts."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DATABASE_URL", postgres.url)
        config = {**environment.database(postgres.folder), "OPTIONS": {}}
        usual, ours = connections["default"], ConnectionHandler({"default": config})["default"]
        connections["default"] = ours
        try:
            yield
        finally:
            ours.close()
            connections["default"] = usual


@pytest.fixture
def postgres(transactional_db):
    """An empty PostgreSQL that may be stopped, as the database of the test and its servers."""
    with Postgres() as postgres, connected_to(postgres):
        yield postgres


@pytest.fixture
def sqlite(transactional_db, tmp_path):
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": tmp_path / "old.sqlite3"}
    usual = connections["default"]
    connections["default"] = ConnectionHandler({"default": config})["default"]
    connection.cursor().execute("PRAGMA journal_mode=WAL")  # as every release has left it
    yield
    connection.close()
    connections["default"] = usual


@pytest.fixture(params=["sqlite", "postgres"])
def empty_database(request):
    """A database of each kind, with no tables, in place of the tests' usual one."""
    request.getfixturevalue(request.param)
