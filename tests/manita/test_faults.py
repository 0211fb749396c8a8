"""Real processes fail in mid-play. No move is lost or doubled, and every page catches up."""

import asyncio
import threading
from contextlib import contextmanager
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError, connection
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from games.policies import Kind
from games.runtime import database
from games.tables.models import MoveRow, Seat, TableRow
from games.tables.reading import load
from tests.games.conquian.positions import RECORDED
from tests.servers import eventually
from tests.tables import fields, new_guest, seat, seat_recorded, url

from .forks import ForkedServer, impatient_while_away
from .visitors import fetch, health, hears_a_beat, is_healthy, is_recorded, play_on, sit_at

HAND = RECORDED[0]


def moves_at(table):
    return MoveRow.objects.filter(hand__table=table.id).count()


def next_move(table):
    """Who makes the recorded hand's next move, and what their page sends."""
    table = load(pk=table.id)
    player, move = HAND["moves"][table.hand.turn.number]
    return player, fields(table, move)


def test_a_killed_server_costs_nobody_a_move_or_a_hand(transactional_db, ana, beto):
    """One kill lands on a person's move, on the computer's, and in a countdown."""
    friends = seat_recorded(ana, beto, HAND, upto=36)
    with ForkedServer(MANITA_TEST_PAUSE="600") as site:
        seats = [sit_at(site, friends, guest) for guest in (ana, beto)]
        play_on(friends, HAND, seats, upto=38)

        solo = seat(ana, "easy", moves=["pass"])
        assert solo.mover.level
        strangers = seat(ana, beto, kind=Kind.LISTED)
        waiting = [sit_at(site, solo, ana), sit_at(site, strangers, beto)]
        long_ago = timezone.now() - timedelta(minutes=5)
        Seat.objects.filter(table=strangers.id).update(present_since=long_ago)
        player, in_flight = next_move(friends)
        seats[player].send(in_flight)
        site.stop(kill=True)
        for socket in (*seats, *waiting):
            with pytest.raises(ConnectionClosed):
                socket.board(10**6)

        assert moves_at(solo) == 1
        TableRow.objects.filter(pk=strangers.id).update(active_at=long_ago)  # down past the clock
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
        assert after.hand.sealed_text == solo.hand.sealed_text
        assert after.revision - solo.revision == moves_at(solo) - 1

        # Whether or not the move was saved, sending it again leaves it made once.
        with sit_at(site, friends, ana) as first, sit_at(site, friends, beto) as second:
            again = (first, second)[player]
            again.send(in_flight)
            again.send(in_flight)
            again.next("refusal")
            assert moves_at(friends) == 39
            play_on(friends, HAND, (first, second))
            assert 'data-status="over"' in second.html
    assert is_recorded(friends, HAND)
    assert "Traceback" not in site.log.read_text()


def test_while_postgresql_is_away_a_move_is_told_to_try_again(postgres, shared_postgres):
    with ForkedServer(first=[impatient_while_away(shared_postgres.port)]) as site:
        ana, beto = new_guest(), new_guest()
        table = seat_recorded(ana, beto, HAND, upto=40)
        seats = [sit_at(site, table, guest) for guest in (ana, beto) * 2]  # two tabs each
        for tab in seats:  # its answer comes once the tab has finished opening
            tab.send({"do": "nonsense"})
            tab.next("refusal")
        play_on(table, HAND, seats, upto=42)
        player, move = next_move(table)
        tabs = seats[player::2]
        connection.close()

        with shared_postgres.away():
            for tab in tabs:
                tab.send(move)
            for tab in tabs:
                assert "Try again" in tab.next("refusal")
            assert health(site) == (503, {"database": "failing", "channel_layer": "ok"})
            refused = fetch(site, url(table), move, guest=ana, Accept_Language="en")
            assert (refused.status, "Try again" in refused.text) == (503, True)
            assert hears_a_beat(seats[0])

        assert is_healthy(site)
        assert moves_at(table) == 42
        with seats[0], seats[1], seats[2], seats[3]:
            play_on(table, HAND, seats)
        assert is_recorded(table, HAND)
    assert "The database failed" in site.log.read_text()
    assert "Traceback" not in site.log.read_text()


def test_those_who_queued_behind_an_outage_do_not_each_wait_to_find_it(site):
    def find_it_away():
        all_queued.wait(60)
        raise OperationalError

    async def ask_together():
        calls = (find_it_away, behind, behind)
        answers = asyncio.gather(*map(database.query, calls), return_exceptions=True)
        await asyncio.sleep(0)
        all_queued.set()
        return await answers

    all_queued, behind = threading.Event(), Mock()
    assert [type(answer) for answer in site.run(ask_together())] == [OperationalError] * 3
    assert not behind.called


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


def test_a_failed_write_is_shown_to_nobody_and_can_be_tried_again(each_database, ana, beto):
    table = seat_recorded(ana, beto, HAND, upto=2)
    player, move = next_move(table)
    with ForkedServer() as site, sit_at(site, table, ana) as one, sit_at(site, table, beto) as two:
        seats = (one, two)
        with writes_failing("failing row holds the deck"):
            seats[player].send(move)
            assert "Try again" in seats[player].next("refusal")
            assert fetch(site, url(table), move, guest=(ana, beto)[player]).status == 503
            assert health(site)[1]["database"] == "failing"
        assert load(pk=table.id) == table
        for each in seats:
            each.send({"do": "sync"})
            each.board()
            assert {message.get("version") for message in each.received} <= {None, table.revision}
        play_on(table, HAND, seats, upto=4)
    assert moves_at(table) == 4
    assert "The database failed" in site.log.read_text()
    assert "holds the deck" not in site.log.read_text()
