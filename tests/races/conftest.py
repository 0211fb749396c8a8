from contextlib import nullcontext

import pytest
from django.db.utils import DatabaseErrorWrapper

from lobby.seats import matching

from .club_world import ClubWorld
from .racing import Racer
from .tracing import trace
from .world import World


@pytest.fixture(params=[World, ClubWorld])
def world(request, postgres):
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
