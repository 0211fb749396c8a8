"""/healthz says whether a move could be saved, and no crowd keeps it or a table waiting."""

import sys
from http.client import HTTPConnection
from select import select
from types import SimpleNamespace
from urllib.robotparser import RobotFileParser

import psutil
import pytest

from games.guests.identity import new_token
from games.models import Guest, Hand
from tests.games.conquian.positions import RECORDED
from tests.servers import Server, eventually
from tests.tables import seat_recorded, url

from .visitors import fetch, health

FAILING = (503, {"database": "failing", "channel_layer": "ok"})


@pytest.mark.skipif(sys.platform != "linux", reason="it changes another process's limits")
def test_it_fails_on_a_full_disk_even_if_nobody_is_playing(transactional_db, tmp_path):
    with Server(DATABASE_URL=f"sqlite:///{tmp_path}/full.sqlite3") as site:
        assert health(site)[0] == 200
        guest = SimpleNamespace(token=new_token())
        table = fetch(site, "/play/computer/", {}, guest=guest).headers["Location"]
        process = psutil.Process(site.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (1024, usual[1]))
        assert health(site) == FAILING
        assert fetch(site, "/").status == 200
        assert 'data-me="0"' in fetch(site, table, guest=guest).text
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        eventually(lambda: health(site)[0] == 200)


def test_it_leaves_nothing_in_the_database(server):
    eventually(lambda: health(server)[0] == 200)
    assert not Guest.objects.exists()


def test_it_and_a_table_are_answered_ahead_of_a_crawler(server, ana, beto):
    finished = seat_recorded(ana, beto, RECORDED[0], upto=None)
    replay = f"/r/{Hand.objects.get(table=finished.id).address}/"
    live = seat_recorded(ana, beto, RECORDED[0])
    eventually(lambda: health(server)[0] == 200)
    assert [fetch(server, path).status for path in (replay, url(live))] == [200, 200]

    crawler = [HTTPConnection("127.0.0.1", server.port, timeout=60) for _ in range(100)]
    for number, connection in enumerate(crawler):
        connection.request("GET", f"{replay}?move={number % 10}")
    assert health(server)[0] == fetch(server, url(live), guest=ana).status == 200
    answered = select([connection.sock for connection in crawler], [], [], 0)[0]
    assert len(answered) < 50
    assert {connection.getresponse().status for connection in crawler} == {200}
    for connection in crawler:
        connection.close()


def test_a_table_is_answered_ahead_of_a_crowd_that_wants_hard_puzzles(server, ana, beto):
    live = seat_recorded(ana, beto, RECORDED[0])
    assert fetch(server, url(live)).status == 200

    crowd = [HTTPConnection("127.0.0.1", server.port, timeout=60) for _ in range(14)]
    for connection in crowd:
        connection.request("GET", "/puzzles/?level=hard")
    assert fetch(server, url(live), guest=ana).status == 200
    assert len(select([connection.sock for connection in crowd], [], [], 0)[0]) < 7
    assert {connection.getresponse().status for connection in crowd} == {302}
    for connection in crowd:
        connection.close()


def test_crawlers_are_asked_to_keep_to_the_guides(client):
    response, robots = client.get("/robots.txt"), RobotFileParser()
    assert response["Content-Type"] == "text/plain"
    robots.parse(response.text.splitlines())
    paths = ["/", "/rules/", "/faq/", "/r/abcd/", "/t/abcd/", "/me/"]
    assert [path for path in paths if robots.can_fetch("any", path)] == paths[:3]
