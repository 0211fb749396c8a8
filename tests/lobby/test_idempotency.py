"""Two presses of one button open one table."""

import re

import pytest

from games.tables.models import TableRow
from tests.clock import clock
from tests.tables import url

from .steps import at_once, table_after

WAYS = ["/play/computer/", "/play/friend/", "/play/anyone/", "/lesson/"]


def form_from_home(guest):
    return {"once": re.search(r'name="once" value="(.+?)"', guest.client.get("/").text)[1]}


@pytest.mark.parametrize("way", WAYS)
def test_one_form_sent_twice_opens_one_table_and_a_new_page_opens_another(ana, way):
    form = form_from_home(ana)
    first = ana.client.post(way, form).url
    clock.move(seconds=2)
    assert ana.client.post(way, form).url == first
    assert ana.client.post(way, form_from_home(ana)).url != first
    assert TableRow.objects.count() == 2


def test_two_presses_at_the_same_instant_open_one_table(each_database, ana):
    form = form_from_home(ana)
    assert len(set(at_once(*[lambda: ana.client.post("/play/friend/", form).url] * 2))) == 1
    assert TableRow.objects.count() == 1


def test_a_form_with_no_token_opens_a_table_each_time(ana):
    assert len({ana.client.post("/play/friend/").url for _ in range(3)}) == 3


def test_a_token_never_leads_to_another_choice_another_guest_or_a_closed_table(ana, beto):
    form = form_from_home(ana)
    table = table_after(ana.client.post("/play/friend/", form))
    assert ana.client.post("/play/friend/", {**form, "players": 3}).url != url(table)
    assert beto.client.post("/play/friend/", form).url != url(table)
    ana.client.post(f"{url(table)}cancel/")
    assert ana.client.post("/play/friend/", form).url != url(table)
