import gc
import os

import pytest
from django.db import close_old_connections, connection
from django.template import Template
from django.test.utils import _TestState
from django.utils import translation

from games.practice import daily
from games.runtime import database
from games.text import reader

from .clock import clock
from .daily import DECKS
from .tables import new_guest

pytest_plugins = ["tests.databases"]

# Playwright runs an event loop in the tests' thread, and Django would refuse queries there.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"


def pytest_collection_finish():
    """As the server does, spare the garbage collector from walking Django again and again."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 100)


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each of pytest's processes has a scratch folder, so its database needs no name of its own."""


@pytest.fixture(scope="session", autouse=True)
def plain_templates(django_test_environment):
    """Django's client would copy the context of every template that is drawn. No test reads it."""
    Template._render = _TestState.saved_data.template_render


@pytest.fixture(autouse=True)
def clock_at_the_start():
    clock.reset()
    database.was_away = False  # an earlier test's outage must give no time back


@pytest.fixture(autouse=True)
def same_deals_every_day(monkeypatch):
    """Choosing a day's deal plays many hands, so only its own test does that."""
    monkeypatch.setattr(daily, "choose_deck", lambda number, rng: DECKS[number])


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


@pytest.fixture(scope="session")
def shared_site(django_db_setup):
    from .site import Site  # only now, so that a test of the rules need not wait for the server

    return Site()


@pytest.fixture
def site(shared_site, transactional_db, caplog):
    """The site in this process, where nothing happens unless the test waits. It logs no error."""
    shared_site.settle()
    yield shared_site
    shared_site.finish()
    assert [record for record in caplog.get_records("call") if record.exc_info] == []


@pytest.fixture
def server(site):
    """The same site running freely, for a browser or anything else that comes by the network."""
    with site.running():
        yield site


@pytest.fixture
def ana(db):
    return new_guest(alias="La Sirena Alegre")


@pytest.fixture
def beto(db):
    return new_guest(alias="El Gallo Valiente")


@pytest.fixture
def caro(db):
    return new_guest(alias="La Luna Audaz")
