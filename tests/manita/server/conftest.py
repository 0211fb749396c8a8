import pytest

from tests.manita.forks import ForkedServer


@pytest.fixture(scope="module")
def shared_daphne(django_db_setup):
    with ForkedServer() as server:
        yield server


@pytest.fixture
def daphne(shared_daphne, transactional_db):
    """A server with a process, a log and memory of its own, and the event loop of a real one."""
    return shared_daphne
