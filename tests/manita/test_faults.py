"""Real processes fail in mid-play. No move is lost or doubled, and every page catches up."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from playwright.sync_api import expect
from redis import Redis
from websockets.exceptions import ConnectionClosed

from games.models import Kind, Move, Seat, Table
from games.tables.reading import load
from tests.browser.playing import cards, expect_current, expect_status, make
from tests.games.conquian.positions import RECORDED
from tests.servers import Server, eventually
from tests.tables import fields, new_guest, seat, seat_recorded, url

from .visitors import fetch, health, is_recorded, play_on, sit_at

HAND = RECORDED[0]


def moves_at(table):
    return Move.objects.filter(hand__table=table.id).count()


def next_move(table):
    """Who makes the recorded hand's next move, and what their page sends."""
    table = load(pk=table.id)
    player, move = HAND["moves"][table.deal.turn.number]
    return player, fields(table, move)


def test_a_killed_server_costs_nobody_a_move_or_a_hand(visit, ana, beto):
    """One kill lands on a person's move, on the computer's, and in a countdown."""
    friends = seat_recorded(ana, beto, HAND, upto=4)
    with Server(MANITA_TEST_PAUSE="600") as site:
        page = visit(url(friends), beto, site=site)
        seats = [sit_at(site, friends, guest) for guest in (ana, beto)]
        play_on(friends, HAND, seats, upto=6)
        expect_current(page, friends)

        solo = seat(ana, "easy", moves=["pass"])
        assert solo.mover.level
        strangers = seat(ana, beto, kind=Kind.RANDOM)
        waiting = [sit_at(site, solo, ana), sit_at(site, strangers, beto)]
        long_ago = timezone.now() - timedelta(minutes=5)
        Seat.objects.filter(table=strangers.id).update(present_since=long_ago)
        player, in_flight = next_move(friends)
        seats[player].send(in_flight)
        site.stop(kill=True)
        for socket in (*seats, *waiting):
            with pytest.raises(ConnectionClosed):
                socket.board(10**6)
        expect(page.locator("#connection")).to_be_visible()

        assert moves_at(solo) == 1
        Table.objects.filter(pk=strangers.id).update(active_at=long_ago)  # down past the clock
        site.environment["MANITA_TEST_PAUSE"] = "0"
        site.start()

        claim = fetch(site, url(strangers), fields(strangers, "claim"), guest=beto)
        assert "has not run out of time" in claim.text
        with sit_at(site, strangers, beto) as claimant, sit_at(site, strangers, ana) as slow:
            claimant.send(fields(strangers, "claim"))
            assert "has not run out of time" in claimant.next("refusal")
            slow.send(fields(strangers, "pass"))
            claimant.board(strangers.revision + 1)

        with sit_at(site, solo, ana), sit_at(site, solo, ana):  # two tabs, each waking the computer
            after = eventually(lambda: (t := load(pk=solo.id)).mover != solo.mover and t)
        assert after.deal.sealed_text == solo.deal.sealed_text
        assert after.revision - solo.revision == moves_at(solo) - 1

        # Whether or not the move was saved, sending it again leaves it made once.
        with sit_at(site, friends, ana) as first, sit_at(site, friends, beto) as second:
            again = (first, second)[player]
            again.send(in_flight)
            again.send(in_flight)
            again.next("refusal")
            assert moves_at(friends) == 7
            expect_current(page, friends)
            expect(page.locator("#connection")).to_be_hidden()
            deal = load(pk=friends.id).deal
            assert set(cards(page, "hand")) == set(map(str, deal.state.view(1).hand))
            play_on(friends, HAND, (first, second))
        expect_status(page, "over")
    assert is_recorded(friends, HAND)
    assert "Traceback" not in site.log.read_text()


def test_two_processes_share_a_table_through_a_redis_restart(transactional_db, redis, ana, beto):
    table, late = seat_recorded(ana, beto, HAND), seat_recorded(ana, beto, HAND)

    def hear_each_other(seats):
        """Table talk is never stored, so only Redis can have carried it."""
        with Redis(port=redis.port, host="127.0.0.1") as client:
            groups = client.pubsub_channels("*table*")
            if sum(count for _, count in client.pubsub_numsub(*groups)) < 2 * len(tables):
                return False
        seats[0].send({"do": "say hello"})
        return seats[1].next("talk")

    with Server(REDIS_URL=redis.url) as one, Server(REDIS_URL=redis.url) as two:
        tables = [[sit_at(one, table, ana), sit_at(two, table, beto)]]
        eventually(lambda: hear_each_other(tables[0]))
        play_on(table, HAND, tables[0], upto=4)

        redis.stop()
        assert health(one) == (503, {"database": "ok", "channel_layer": "failing"})
        tables.append([sit_at(one, late, ana), sit_at(two, late, beto)])
        play_on(late, HAND, tables[1], upto=1)  # carried by the pulse

        redis.start()
        for seats, each in zip(tables, (table, late), strict=True):
            eventually(lambda seats=seats: hear_each_other(seats))
            with seats[0], seats[1]:
                play_on(each, HAND, seats)
                assert is_recorded(each, HAND)
                seats[:] = [sit_at(one, each, ana), sit_at(two, each, beto)]
        assert health(two)[0] == 200
    assert "channel layer failed" in one.log.read_text()
    assert "Traceback" not in one.log.read_text() + two.log.read_text()


def test_with_two_processes_each_page_is_pushed_each_move_once(transactional_db, redis, ana, beto):
    table = seat_recorded(ana, beto, HAND)
    with Server(REDIS_URL=redis.url) as one, Server(REDIS_URL=redis.url) as two:
        seats = [sit_at(one, table, ana), sit_at(two, table, beto)]
        watchers = [sit_at(site, table, None) for site in (one, two)]
        with Redis(port=redis.port, host="127.0.0.1") as client:
            group = eventually(lambda: client.pubsub_channels("*table*"))[0]
            eventually(lambda: client.pubsub_numsub(group)[0][1] == 2)
        play_on(table, HAND, [*seats, *watchers])
        # Talk is never stored, so a second copy of a message would show.
        for speaker, phrase in ((0, "hello"), (1, "thanks"), (0, "luck")):
            seats[speaker].send({"do": f"say {phrase}"})
            assert [seat.next("talk")["position"] for seat in seats] == [speaker] * 2
        for page in (*seats, *watchers):
            with page:
                versions = [push["version"] for push in page.received if "version" in push]
                moved = [
                    version - table.revision for version in versions if version > table.revision
                ]
                assert moved == list(range(1, len(HAND["moves"]) + 1))
    assert is_recorded(table, HAND)
    assert "Traceback" not in one.log.read_text() + two.log.read_text()


def test_while_postgresql_is_away_a_move_is_told_to_try_again(visit, postgres):
    with Server() as site:
        ana, beto = new_guest(), new_guest()
        table = seat_recorded(ana, beto, HAND)
        seats = [sit_at(site, table, guest) for guest in (ana, beto)]
        play_on(table, HAND, seats, upto=3)
        player, move = next_move(table)
        page = visit(url(table), (ana, beto)[player], site=site)
        crowd = [sit_at(site, table, (ana, beto)[player]) for _ in range(20)]
        connection.close()

        postgres.stop()
        for tab in crowd:
            tab.send(move)
        for tab in reversed(crowd):  # if each waited its turn to fail, this would time out
            with tab:
                assert "Try again" in tab.next("refusal")
        assert health(site) == (503, {"database": "failing", "channel_layer": "ok"})
        refused = fetch(site, url(table), move, guest=ana, Accept_Language="en")
        assert (refused.status, "Try again" in refused.text) == (503, True)

        postgres.start()
        eventually(lambda: health(site)[0] == 200)
        assert moves_at(table) == 3
        expect(page.locator("#connection")).to_be_hidden()
        make(page, move["do"])
        with seats[0], seats[1]:
            play_on(table, HAND, seats)
        expect_status(page, "over")
        assert is_recorded(table, HAND)
    assert "The database failed" in site.log.read_text()
    assert "Traceback" not in site.log.read_text()


@contextmanager
def writes_failing(text):
    """The database itself refuses each new move, with an error that quotes this text."""
    if connection.vendor == "sqlite":
        action, undo = f"BEGIN SELECT RAISE(ABORT, '{text}'); END", "DROP TRIGGER fail"
    else:
        action, undo = "EXECUTE FUNCTION fail()", "DROP FUNCTION fail CASCADE"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            body = f"$$BEGIN RAISE '{text}'; END$$"
            cursor.execute(f"CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS {body}")
        cursor.execute(f"CREATE TRIGGER fail BEFORE INSERT ON games_move FOR EACH ROW {action}")
        try:
            yield
        finally:
            cursor.execute(undo)


def test_a_failed_write_is_shown_to_nobody_and_can_be_tried_again(server, ana, beto):
    table = seat_recorded(ana, beto, HAND, upto=2)
    player, move = next_move(table)
    with sit_at(server, table, ana) as first, sit_at(server, table, beto) as second:
        seats = (first, second)
        with writes_failing("failing row holds the deck"):
            seats[player].send(move)
            assert "Try again" in seats[player].next("refusal")
            assert (
                fetch(server, url(table), {**move, "do": "pass"}, guest=(ana, beto)[player]).status
                == 503
            )
            assert health(server)[1]["database"] == "failing"
        assert load(pk=table.id) == table
        for each in seats:
            each.send({"do": "sync"})
            each.board()
            assert {message.get("version") for message in each.received} <= {None, table.revision}
        play_on(table, HAND, seats)
    assert is_recorded(table, HAND)
    assert "The database failed" in server.log.read_text()
    assert "holds the deck" not in server.log.read_text()
