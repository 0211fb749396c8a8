"""The limit on unfinished tables keeps nobody from playing."""

import pytest

from games import limits
from games.tables.models import Ending, Stage, TableRow
from games.tables.reading import load
from tests.clock import clock
from tests.tables import act, url

from .steps import host, invitation, room, said, table_after

MOST = 3
WAYS = ("/play/friend/", "/play/anyone/", "/play/match/", "/play/computer/", "/daily/", "/lesson/")


@pytest.fixture(autouse=True)
def low_limit(monkeypatch):
    monkeypatch.setattr(limits, "UNFINISHED_TABLES", MOST)


def leave_unfinished(guest, count=MOST, path="/play/computer/"):
    tables = []
    for _ in range(count):
        tables.append(table_after(guest.client.post(path)))
        clock.move(minutes=1)
    return tables


def closed():
    return list(TableRow.objects.filter(stage=Stage.CLOSED).values_list("pk", flat=True))


@pytest.mark.parametrize("way", WAYS)
def test_the_oldest_hand_against_the_computer_makes_room(ana, way):
    oldest, *_newer = leave_unfinished(ana)
    assert closed() == []
    page = ana.client.post(way, follow=True)
    assert page.status_code == 200
    assert "we closed your oldest against the computer" in said(page)
    assert (closed(), load(pk=oldest.id).hand.ending) == ([oldest.id], Ending.ABANDONED)


def test_todays_deal_is_never_the_one_to_go(ana):
    leave_unfinished(ana, 1, "/daily/")
    oldest, *_newer = leave_unfinished(ana)
    assert closed() == [oldest.id]


def test_empty_rooms_stop_only_the_opening_of_another(ana, beto):
    leave_unfinished(ana, path="/play/friend/")
    refused = ana.client.post("/play/friend/")
    assert (refused.status_code, "unfinished tables like this" in said(refused)) == (429, True)
    assert {ana.client.post(way).status_code for way in WAYS[1:]} == {302}
    theirs = host(beto)
    assert ana.client.post(invitation(theirs)[1]).url == url(theirs)


def test_a_room_that_awaits_its_next_hand_does_not_count(ana, beto):
    for _ in range(MOST):
        act(ana, act(ana, room(ana, beto, players=2)[0], "resign"), "seats")
        room(ana, beto, players=3)
    leave_unfinished(ana)
    assert closed() == []
