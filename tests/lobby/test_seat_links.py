"""Moving a seat to another browser."""

from functools import partial

import pytest

from tests.sockets import cards_in
from tests.tables import fields, new_guest, seat, url

from .steps import at_once, attribute, elapse, said, seated, table_after


@pytest.fixture
def table(ana, beto):
    return seat(ana, beto)


def issue(guest, table):
    page = guest.client.post(f"{url(table)}move/", follow=True)
    return attribute(page, "data-seat-link").removeprefix("http://testserver")


def test_the_new_browser_plays_under_the_same_name_and_the_old_one_watches(
    table, ana, beto, client
):
    ana.client.post("/name/", {"name": "Lupe"})
    link, hand = issue(ana, table), set(map(str, table.deal.state.hands[0]))
    assert "Bring your seat here" in said(client.get(link))
    assert seated(table) == [ana.pk, beto.pk]  # looking at the link moves nothing

    assert hand <= cards_in(client.post(link, follow=True).text)
    assert not hand & cards_in(ana.client.get(url(table)).text)
    assert ana.client.post(url(table), fields(table, "pass")).status_code == 403
    assert client.post(url(table), fields(table, "pass")).status_code == 302
    assert "Lupe" in said(beto.client.get(url(table)))


def test_a_browser_that_has_played_before_keeps_its_own_name(table, ana):
    other = new_guest(name="Chayo")
    assert table_after(other.client.post(issue(ana, table))).players[0].name == "Chayo"


def test_a_link_is_void_after_ten_minutes_or_once_there_is_a_newer(table, ana, client):
    older, newer = issue(ana, table), issue(ana, table)
    assert (client.post(older).status_code, client.get(newer).status_code) == (410, 200)
    elapse(minutes=10)
    assert client.post(newer).status_code == 410


def test_the_opponent_cannot_take_both_seats_nor_spend_the_link(table, ana, beto, client):
    link = issue(ana, table)
    assert "already have a seat" in said(beto.client.post(link))
    assert table_after(client.post(link)).id == table.id


def test_a_link_works_once_even_for_browsers_that_race(transactional_db, table, ana):
    link = issue(ana, table)
    responses = at_once(*(partial(new_guest().client.post, link) for _ in range(4)))
    assert sorted(response.status_code for response in responses) == [302, 410, 410, 410]
