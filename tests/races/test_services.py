"""On PostgreSQL, any two services at once end in success or a plain refusal.

One test asks both questions, because filling a world and tracing its locks takes seconds.
"""

from itertools import islice

import pytest

from . import lock_order, pairs
from .club_world import ClubWorld
from .tracing import trace
from .world import World

MOST_FAILURES = 5  # PostgreSQL takes a second to find each deadlock


@pytest.mark.parametrize("kind", [World, ClubWorld])
def test_every_service_takes_its_locks_in_order_and_fails_in_no_race(kind, postgres, racer):
    world = kind()
    traces = {name: trace(world, service, postgres) for name, service in world.services.items()}
    # One that locked nothing would be in order and win every race, and prove nothing.
    assert [name for name, steps in traces.items() if not any(s.taken for s in steps)] == []
    assert lock_order.mistakes(world, traces) == []
    assert list(islice(pairs.failures(world, traces, racer), MOST_FAILURES)) == []
