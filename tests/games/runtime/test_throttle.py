from games import limits
from games.limits import Throttle
from tests.clock import clock


def test_it_allows_a_burst_and_then_a_steady_rate():
    limit = Throttle(burst=2, per_second=1 / 8)
    assert [limit.allows("ana") for _ in range(3)] == [True, True, False]
    assert limit.allows("beto")
    clock.move(seconds=7)
    assert not limit.allows("ana")
    clock.move(seconds=1)
    assert [limit.allows("ana") for _ in range(2)] == [True, False]


def test_it_forgets_whoever_has_been_quiet_longest(monkeypatch):
    monkeypatch.setattr(limits, "MOST_KEYS", 2)
    limit = Throttle(burst=1, per_second=0)
    asked = [limit.allows(key) for key in "abacab"]
    assert asked == [True, True, False, True, False, True]
