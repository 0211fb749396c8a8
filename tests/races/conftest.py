import pytest
from django.db.utils import DatabaseErrorWrapper

from .racing import Racer


@pytest.fixture
def racer(postgres, monkeypatch):
    """It sees every error of the database, even those that the site hides or makes a refusal of."""
    racer, translate = Racer(), DatabaseErrorWrapper.__exit__

    def record(wrapper, kind, error, traceback):
        # The site counts on unique constraints to choose between two who insert the same thing.
        if error and "unique constraint" not in str(error).lower():
            racer.errors.append(error)
        return translate(wrapper, kind, error, traceback)

    monkeypatch.setattr(DatabaseErrorWrapper, "__exit__", record)
    yield racer
    racer.close()
