"""Opening a table with house rules, and waiting at it."""

import re

import pytest

from games.conquian import HouseRules
from games.tables.models import Stage, TableRow
from games.tables.reading import load
from tests.clock import clock
from tests.tables import act, url

from .steps import enter, host, invitation, said, seated, table_after


def test_the_computer_plays_by_house_rules_and_the_choice_is_remembered(ana):
    form = {"hand_size": "9", "cambio": "on", "level": "hard"}
    table = table_after(ana.client.post("/play/computer/", form))
    assert (table.rules, seated(table)) == (HouseRules(9, cambio=True), [ana.pk, "hard"])
    ticked = re.findall(r'name="(\w+)"(?: value="(\w+)")?[^>]* checked', ana.client.get("/").text)
    assert {name: value or "on" for name, value in ticked} == {
        **form,
        "players": "2",
        "target": "0",
    }


@pytest.mark.parametrize("choice", [{"hand_size": "7"}, {"hand_size": "ten"}, {"level": "expert"}])
def test_a_choice_that_the_page_does_not_offer_opens_nothing(ana, choice):
    response = ana.client.post("/play/friend/", {"hand_size": "10", "level": "easy", **choice})
    assert response.status_code == 400
    assert not TableRow.objects.exists()


def test_a_waiting_host_gives_the_seat_to_the_computer(ana, beto):
    table = act(ana, host(ana, listed=True, hand_size=8), "seat 1 0 hard")
    assert (seated(table), table.rules.hand_size, table.has_clock) == ([ana.pk, "hard"], 8, False)
    assert "already taken" in said(beto.client.post(f"{url(table)}join/"))


def test_a_host_who_gives_up_too_late_finds_their_friend_at_the_table(ana, beto):
    table = host(ana)
    enter(beto, invitation(table)[0])
    table = table_after(ana.client.post(f"{url(table)}cancel/"))
    assert (table.stage, seated(table)) == (Stage.PLAYING, [ana.pk, beto.pk])


def test_an_onlooker_cannot_close_the_table(ana, beto):
    table = host(ana, listed=True)
    assert beto.client.post(f"{url(table)}cancel/").status_code == 403
    assert load(pk=table.id) == table


def test_the_home_page_leads_back_to_my_unfinished_tables_a_week_later(ana, beto):
    playing, cancelled = host(ana), host(ana)
    enter(beto, invitation(playing)[0])
    ana.client.post(f"{url(cancelled)}cancel/")
    clock.move(days=7)
    page = ana.client.get("/")
    assert set(re.findall(r'href="(/t/[^"]+)"', page.text)) == {url(playing)}
    assert beto.alias in said(page)
