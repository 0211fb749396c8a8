import pytest
from django.db import ConnectionHandler, connection, connections

from tests.manita.conftest import postgres  # noqa: F401


@pytest.fixture
def sqlite(transactional_db, tmp_path):
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": tmp_path / "old.sqlite3"}
    usual = connections["default"]
    connections["default"] = ConnectionHandler({"default": config})["default"]
    yield
    connection.close()
    connections["default"] = usual


@pytest.fixture(params=["sqlite", "postgres"])
def empty_database(request):
    """A database of each kind, with no tables, in place of the tests' usual one."""
    request.getfixturevalue(request.param)
