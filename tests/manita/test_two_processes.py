"""Two servers on one PostgreSQL and one Redis are one site."""

from collections import Counter
from unittest.mock import patch

from redis import Redis

from tests.clock import clock
from tests.games.conquian.positions import RECORDED
from tests.servers import eventually
from tests.tables import seat_recorded

from .forks import ForkedServer
from .visitors import health, is_healthy, is_recorded, play_on, seek_at_once, sit_at

HAND = RECORDED[0]
AWAY = 'class="away"'


def wait_until_both_listen(redis, table):
    with Redis(port=redis.port, host="127.0.0.1") as client:
        [group] = eventually(lambda: client.pubsub_channels(f"*table.{table.id}"))
        eventually(lambda: client.pubsub_numsub(group)[0][1] == 2)


def with_no_pulse():
    """The timer stands still meanwhile, so only Redis can tell one process of the other's news."""
    return patch.object(clock, "tick")


def test_moves_talk_and_presence_reach_each_page_once_and_seekers_meet(postgres, redis, ana, beto):
    table = seat_recorded(ana, beto, HAND, upto=38)
    with ForkedServer(REDIS_URL=redis.url) as one, ForkedServer(REDIS_URL=redis.url) as two:
        watchers = [sit_at(site, table, None) for site in (one, two)]
        wait_until_both_listen(redis, table)
        clock.move(minutes=1)
        first = sit_at(one, table, ana)
        assert AWAY in first.html
        seats = [first, sit_at(two, table, beto)]
        first.board(where=lambda html: AWAY not in html)

        for upto in range(39, 45):
            with with_no_pulse():
                play_on(table, HAND, seats, upto)
            for watcher in watchers:  # they are shown it a moment after the players
                watcher.board(table.revision + upto - 38)
        # Talk is never stored, so a second copy of a message would show.
        for speaker, phrase in ((0, "hello"), (1, "thanks"), (0, "luck")):
            seats[speaker].send({"do": f"say {phrase}"})
            assert [seat.next("talk")["position"] for seat in seats] == [speaker] * 2
        for page in (*seats, *watchers):
            versions = [
                push["version"] - table.revision for push in page.received if "version" in push
            ]
            assert [version for version in versions if version > 0] == list(range(1, 7))

        for page in (seats[1], *watchers):
            page.close()
        with first:
            clock.move(minutes=1)
            first.board(where=lambda html: AWAY in html)
        assert set(Counter(seek_at_once([one, two], 12)).values()) == {2}
    assert "Traceback" not in one.log.read_text() + two.log.read_text()


def test_they_share_a_table_through_a_restart_of_redis(transactional_db, redis, ana, beto):
    def sit(table):
        return [sit_at(one, table, ana), sit_at(two, table, beto)]

    def talk_across(table):
        """Table talk is never stored, so only Redis can have carried it."""
        wait_until_both_listen(redis, table)
        seats[table.id][0].send({"do": "say hello"})
        assert seats[table.id][1].next("talk")

    early, late = (seat_recorded(ana, beto, HAND, upto=42) for _ in range(2))
    with ForkedServer(REDIS_URL=redis.url) as one, ForkedServer(REDIS_URL=redis.url) as two:
        seats = {early.id: sit(early)}
        talk_across(early)
        with redis.away():
            failing = (503, {"database": "ok", "channel_layer": "failing"})
            eventually(lambda: health(one) == failing)
            seats[late.id] = sit(late)
            play_on(late, HAND, seats[late.id], upto=43)  # carried by the heartbeat
        for table in (early, late):
            talk_across(table)
            with seats[table.id][0], seats[table.id][1]:
                play_on(table, HAND, seats[table.id])
            assert is_recorded(table, HAND)
        assert is_healthy(two)
    assert "channel layer failed" in one.log.read_text()
    assert "Traceback" not in one.log.read_text() + two.log.read_text()
