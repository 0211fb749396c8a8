"""The day's deals, side by side for a room's members."""

import re
from datetime import UTC, datetime

import pytest

from games.bots import greedy
from games.bots.skill import accuracy
from games.records.merging import merge
from games.tables import joining
from games.tables.models import Participant
from tests.clock import clock
from tests.daily import next_deal, play_out, resign
from tests.lobby.steps import look, room, said
from tests.sockets import cards_in
from tests.tables import seat, url

SATURDAY_NOON = datetime(2031, 7, 5, 18, tzinfo=UTC)


@pytest.fixture(autouse=True)
def on_a_saturday(clock_at_the_start):
    clock.set(SATURDAY_NOON)


def panel(guest, table):
    page = guest.client.get(f"{url(table)}?room").text
    return re.search(r'<section id="days".*?</section>', page, re.S)[0]


def rows(guest, table):
    """Each row's words, after its `data-day-wins` if it has one."""
    found = re.findall(r"<tr([^>]*)>\s*(<th scope=\"row\".*?)</tr>", panel(guest, table), re.S)
    return [
        " ".join(re.findall(r'wins="(\d)"', tag) + re.sub("<[^>]*>", " ", row).split())
        for tag, row in found
    ]


def test_members_see_how_each_did_today_and_no_card(ana, beto, caro):
    table, _link = room(ana, beto, players=4)
    for _ in range(2):
        resign(beto, next_deal(beto))
    play_out(next_deal(beto))
    play_out(next_deal(ana), greedy.play)
    next_deal(ana)
    play_out(next_deal(caro))  # who is not a member

    found = rows(ana, table)
    his, hers = (
        accuracy(Participant.objects.get(guest=guest, skill__isnull=False).skill)
        for guest in (beto, ana)
    )
    assert his > hers
    assert found == [
        f"1 {beto.alias}" + f" Won 1 of 3 Accuracy: {his}% in 1 of 3" * 2,
        ana.alias + f" Won 0 of 1 Accuracy: {hers}%" * 2,
    ]
    assert not cards_in(panel(ana, table))
    assert 'id="days"' not in look(caro, table).text
    assert f"You {his}%" in said(beto.client.get("/daily/"))


def test_the_week_adds_up_the_days_and_starts_again_on_monday(ana, beto, caro):
    table = joining.watch(table=seat(ana, beto), guest=caro)
    resign(caro, next_deal(caro))
    clock.move(days=1)
    assert rows(caro, table) == [f"{caro.alias} Not yet Won 0 of 1"]
    resign(caro, next_deal(caro))
    assert rows(ana, table) == [
        f"{caro.alias} Won 0 of 1 Won 0 of 2",
        f"{ana.alias} Not yet Not yet",
    ]
    clock.move(days=1)
    assert rows(ana, table) == [f"{ana.alias} Not yet Not yet"]


def test_a_deal_played_in_two_browsers_that_are_then_joined_counts_as_it_first_went(
    ana, beto, caro
):
    table = seat(ana, beto)
    resign(caro, next_deal(caro))
    play_out(next_deal(ana))
    merge(guest=caro, into=ana)
    assert rows(ana, table) == [f"{ana.alias} Won 0 of 1 Won 0 of 1"]
