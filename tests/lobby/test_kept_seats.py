"""Every page keeps a place among strangers, and tells of one that was lost."""

import re

import pytest

from games.tables import calls
from games.tables.models import WAITING, Stage
from games.tables.reading import load
from lobby.strangers.listing import read_listing
from tests.clock import clock
from tests.tables import act, url

from .steps import find_match, host, look, said, seated, table_after, wait

PAGES = ["/", "/rules/", "/faq/", "/me/", "/daily/", "/nowhere/"]


def regain(guest, page):
    """Press the one button that the notice of a lost place offers."""
    address = re.search(r'formaction="([^"]*)"[^>]* data-action="place-lost"', page.text)[1]
    return table_after(guest.client.post(address))


@pytest.mark.parametrize("path", PAGES)
def test_a_seeker_on_any_page_is_called_and_not_dealt_in(ana, beto, path):
    table = find_match(ana)
    assert "Still looking for a stranger" in said(ana.client.get(path))
    clock.move(seconds=35)
    assert (find_match(beto).id, seated(table)) == (table.id, [ana.pk, beto.pk])
    assert "Someone has come to play!" in said(ana.client.get(path))
    assert load(pk=table.id).stage in WAITING


def test_an_open_table_stays_listed_while_its_host_is_on_the_home_page(ana):
    table = host(ana, listed=True)
    assert "Still looking for a stranger" in said(ana.client.get("/"))
    clock.move(seconds=35)
    assert [each.slug for each in read_listing().tables] == [table.slug]


def test_a_missed_call_runs_out_with_no_page_open_and_the_seat_can_be_had_back(ana, beto):
    table = host(ana, listed=True)
    ana.client.get("/faq/")
    beto.client.post(f"{url(table)}join/")
    wait(beto, 15)
    calls.settle_calls()
    assert seated(table) == [beto.pk]
    assert f"{ana.alias} did not answer in time" in said(look(beto, table))
    page = ana.client.get("/faq/")
    assert "You did not answer in time" in said(page)
    assert (regain(ana, page).id, load(pk=table.id).stage) == (table.id, Stage.PLAYING)


@pytest.mark.parametrize("listed", [False, True])
def test_the_tables_own_page_says_once_why_the_place_was_lost(ana, beto, listed):
    table = host(ana, listed=True) if listed else find_match(ana)
    ana.client.get("/faq/")
    beto.client.post(f"{url(table)}join/" if listed else "/play/match/")
    wait(beto, 15)
    page = look(ana, table)
    assert said(page).count("You did not answer in time") == 1
    assert 'data-action="join-table"' in page.text


def test_word_of_a_lost_place_can_be_put_away(ana, beto):
    table = find_match(ana)
    ana.client.get("/faq/")
    find_match(beto)
    wait(beto, 15)
    calls.settle_calls()
    assert "lost your seat" in said(ana.client.get("/faq/"))
    assert ana.client.post(f"{url(table)}decline/", {"next": "/faq/"}).url == "/faq/"
    assert "lost your seat" not in said(ana.client.get("/faq/"))


def test_someone_who_waits_on_another_page_is_told_of_others_who_wait(ana, beto):
    find_match(ana)
    assert "Someone else is waiting" not in said(ana.client.get("/faq/"))
    host(beto, listed=True, hand_size=8)
    assert "Someone else is waiting" in said(ana.client.get("/faq/"))


def test_a_hand_of_two_that_is_over_keeps_no_seat_unless_i_want_another(ana, beto):
    find_match(ana)
    table = act(ana, find_match(beto), "resign")
    assert "kept-place" not in ana.client.get("/").text
    act(ana, table, "rematch")
    assert "kept-place" in ana.client.get("/").text


def test_and_of_someone_who_has_sat_at_her_table_of_three(ana, beto):
    find_match(ana, players=3), find_match(beto, players=3)
    assert "Someone else is at your table" in said(ana.client.get("/faq/"))
