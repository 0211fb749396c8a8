import pytest


@pytest.fixture
def lost_messages(monkeypatch):
    """No word of any change reaches the sockets, as when Redis is away."""
    monkeypatch.setattr("games.runtime.pubsub.publish", lambda *args, **kwargs: None)
