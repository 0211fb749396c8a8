from contextlib import nullcontext

import pytest
from django.core.management import call_command
from django.db.utils import DatabaseErrorWrapper
from django.utils import timezone

from lobby.seats import matching
from tests.manita.conftest import connected_to
from tests.manita.programs import Postgres

from .club_world import ClubWorld
from .racing import Racer
from .saved import empty_database
from .tracing import trace
from .world import World


@pytest.fixture(scope="session")
def shared_postgres(django_db_blocker):
    with Postgres() as postgres:
        with django_db_blocker.unblock(), connected_to(postgres):
            call_command("migrate", verbosity=0)
        yield postgres


@pytest.fixture
def postgres(shared_postgres, transactional_db):
    """An empty PostgreSQL, which these tests share because starting one takes seconds."""
    with connected_to(shared_postgres):
        empty_database()
        yield shared_postgres


@pytest.fixture(params=[World, ClubWorld])
def world(request, postgres, monkeypatch):
    """Time stands still in it, so that no lease lapses between one race and the next."""
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    return request.param()


@pytest.fixture
def traces(world, postgres):
    """The locks that each service takes when it runs alone, by its name."""
    return {name: trace(world, service, postgres) for name, service in world.services.items()}


@pytest.fixture
def racer(transactional_db, monkeypatch):
    """It sees every error of the database, even those that the site hides or makes a refusal of."""
    racer, translate = Racer(), DatabaseErrorWrapper.__exit__

    def record(wrapper, kind, error, traceback):
        # The site counts on unique constraints to choose between two who insert the same thing.
        if error and "unique constraint" not in str(error).lower():
            racer.errors.append(error)
        return translate(wrapper, kind, error, traceback)

    monkeypatch.setattr(DatabaseErrorWrapper, "__exit__", record)
    monkeypatch.setattr(matching, "_matching", nullcontext())  # two processes do not share it
    yield racer
    racer.close()
