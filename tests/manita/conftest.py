import pytest
from django.db import ConnectionHandler, connections

from manita import environment
from tests.browser.conftest import browser, visit  # noqa: F401

from .programs import Postgres, Redis


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as redis:
        yield redis


@pytest.fixture
def postgres(transactional_db, monkeypatch):
    """An empty PostgreSQL that may be stopped, as the database of the test and its servers."""
    with Postgres() as postgres:
        monkeypatch.setenv("DATABASE_URL", postgres.url)
        config = {**environment.database(postgres.folder), "OPTIONS": {}}
        usual, ours = connections["default"], ConnectionHandler({"default": config})["default"]
        connections["default"] = ours
        yield postgres
        ours.close()
        connections["default"] = usual
        monkeypatch.undo()
