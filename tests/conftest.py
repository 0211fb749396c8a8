import gc
import os
from contextlib import suppress
from unittest.mock import patch

import pytest
from django.db import OperationalError, close_old_connections, connection
from django.db.backends.postgresql.operations import DatabaseOperations
from django.utils import translation

from games.text import reader

from .servers import Server, eventually
from .tables import new_guest

# Playwright runs an event loop in the tests' thread, and Django would refuse queries there.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"


def pytest_collection_finish():
    """As the server does, spare the garbage collector from walking Django again and again."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 100)


@pytest.fixture(autouse=True)
def default_reader():
    """A request leaves its language and faces active in the tests' own thread."""
    translation.activate("en")
    reader.faces.set("spanish")


@pytest.fixture(autouse=True)
def connection_kept_open(monkeypatch):
    """Channels closes any connection that is in a transaction, and most tests run inside one.

    A page would then fail whenever the shuffle happened to leave the computer to move.
    """

    def close_unless_in_a_transaction():
        if not connection.in_atomic_block:
            close_old_connections()

    monkeypatch.setattr("channels.db.close_old_connections", close_unless_in_a_transaction)


@pytest.fixture(scope="session", autouse=True)
def patient_flush():
    """Empty PostgreSQL between tests without deadlocking against the server's background work.

    TRUNCATE locks every table, in an order of its own. So it gives way, and tries again.
    """

    def has_flushed(operations, statements):
        with suppress(OperationalError):
            flush(operations, ["SET LOCAL lock_timeout = '200ms'", *statements])
            return True

    def flush_patiently(operations, statements):
        eventually(lambda: has_flushed(operations, statements), seconds=60)

    flush = DatabaseOperations.execute_sql_flush
    with patch.object(DatabaseOperations, "execute_sql_flush", flush_patiently):
        yield


@pytest.fixture(scope="session")
def shared_servers(django_db_setup):
    """The server that one test leaves running for the next. It stops before its database goes."""
    running = []
    yield running
    for server in running:
        server.stop()


@pytest.fixture
def server(shared_servers, transactional_db):
    """The real server. It shares the test's database, and must log no traceback."""
    if not shared_servers:
        shared_servers.append(Server().start())
    (server,) = shared_servers
    logged = len(server.log.read_text())
    yield server
    assert "Traceback" not in (log := server.log.read_text()[logged:]), log


@pytest.fixture(autouse=True)
def no_unasked_server(request, shared_servers):
    """Stop the shared server before a test that commits, unless the test has asked for it.

    It would see that test's rows, and act on their deadlines behind the test's back.
    """
    marker, asked = request.node.get_closest_marker("django_db"), request.fixturenames
    commits = "transactional_db" in asked or (marker and marker.kwargs.get("transaction"))
    if commits and shared_servers and "server" not in asked:
        shared_servers.pop().stop()


@pytest.fixture
def ana(db):
    return new_guest(alias="La Sirena Alegre")


@pytest.fixture
def beto(db):
    return new_guest(alias="El Gallo Valiente")


@pytest.fixture
def caro(db):
    return new_guest(alias="La Luna Audaz")
