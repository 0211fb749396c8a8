"""/healthz says whether a move could be saved, and no crowd keeps it or a table waiting."""

import asyncio
import sys
import threading
from http.client import HTTPConnection
from types import SimpleNamespace
from unittest.mock import Mock
from urllib.robotparser import RobotFileParser

import psutil
import pytest
from channels.testing import HttpCommunicator
from django.core.signals import request_started

from games.guests.identity import new_token
from games.guests.models import Guest
from manita.gateway import page_queue
from manita.gateway.health import with_health_check
from tests.servers import eventually
from tests.tables import act, seat, url

from .commands import as_the_usual_one
from .forks import ForkedServer, replace
from .visitors import fetch, health, is_healthy

FAILING = (503, {"database": "failing", "channel_layer": "ok"})


@pytest.mark.skipif(sys.platform != "linux", reason="it changes another process's limits")
def test_it_fails_on_a_full_disk_even_if_nobody_is_playing(use_database):
    use_database("sqlite", as_the_usual_one)
    with ForkedServer(first=[replace("sys.dont_write_bytecode", True)]) as site:
        assert is_healthy(site)
        guest = SimpleNamespace(token=new_token())
        table = fetch(site, "/play/computer/", {}, guest=guest).headers["Location"]
        process = psutil.Process(site.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (1024, usual[1]))
        assert health(site) == FAILING
        assert fetch(site, "/").status == 200
        assert 'data-me="0"' in fetch(site, table, guest=guest).text
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        assert is_healthy(site)


def test_it_leaves_nothing_in_the_database(server):
    assert is_healthy(server)
    assert not Guest.objects.exists()


def test_a_page_is_told_that_the_server_is_there_with_no_write_and_no_cache(server, monkeypatch):
    monkeypatch.setattr("manita.gateway.health._write_and_undo", write := Mock())
    answer = fetch(server, "/ping")
    assert (answer.status, answer.headers["Cache-Control"], write.called) == (
        200,
        "no-store",
        False,
    )


def test_checks_that_come_together_share_one_write(site, monkeypatch):
    async def ask():
        asking = HttpCommunicator(with_health_check(None), "GET", "/healthz")
        return (await asking.get_response(timeout=60))["status"]

    async def ask_together():
        answers = asyncio.gather(ask(), ask(), ask())
        for _turn in range(20):  # enough for each to come to its probe
            await asyncio.sleep(0)
        all_have_asked.set()
        return await answers

    all_have_asked = threading.Event()
    write = Mock(side_effect=lambda: all_have_asked.wait(60))
    monkeypatch.setattr("manita.gateway.health._write_and_undo", write)
    monkeypatch.setattr("manita.gateway.health.PROBE_SECONDS", 60)
    assert (site.run(ask_together()), write.call_count) == ([200] * 3, 1)


@pytest.mark.parametrize(("section", "status"), [("r", 200), ("puzzles", 302)])
def test_it_and_a_table_are_answered_ahead_of_a_crowd_that_wants_slow_pages(
    server, ana, beto, monkeypatch, section, status
):
    def hold_up(scope, **_signal):
        if scope["path"] == slow:
            begun.append(scope)
            go_on.wait(120)

    monkeypatch.setattr(page_queue, "TURN_SECONDS", 0.01)
    monkeypatch.setattr(page_queue, "REST_SECONDS", 0)
    finished, live = act(ana, seat(ana, beto), "resign"), seat(ana, beto)
    slow = f"/r/{finished.hand.slug}/" if section == "r" else "/puzzles/"
    begun, go_on = [], threading.Event()
    crowd = [  # enough to take every thread
        HTTPConnection("127.0.0.1", server.port, timeout=60)
        for _ in range(page_queue.PAGES_AT_ONCE)
    ]
    request_started.connect(hold_up)
    try:
        for connection in crowd:
            connection.request("GET", slow)
        eventually(lambda: begun)
        assert is_healthy(server)
        assert fetch(server, url(live), guest=ana).status == 200
        assert len(begun) == 1
    finally:
        request_started.disconnect(hold_up)
        go_on.set()
    assert {connection.getresponse().status for connection in crowd} == {status}
    for connection in crowd:
        connection.close()


def test_crawlers_are_asked_to_keep_to_the_guides(client):
    response, robots = client.get("/robots.txt"), RobotFileParser()
    assert response["Content-Type"] == "text/plain"
    robots.parse(response.text.splitlines())
    paths = ["/", "/rules/", "/faq/", "/r/abcd/", "/t/abcd/", "/me/"]
    assert [path for path in paths if robots.can_fetch("any", path)] == paths[:3]
