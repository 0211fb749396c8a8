import pytest


@pytest.fixture(autouse=True)
def _database(db):
    """Nearly every page of the lobby asks who is reading it."""
