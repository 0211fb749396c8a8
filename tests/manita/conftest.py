from contextlib import contextmanager

import pytest
from django.db import ConnectionHandler, connections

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
