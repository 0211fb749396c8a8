"""A socket's right to a seat ends with its browser's."""

from copy import copy

import pytest

from games.guests.models import Browser
from games.tables import presence
from games.tables.reading import load
from tests.clock import clock
from tests.lobby.steps import find_match
from tests.lobby.test_signing_in import make_link, signed_in
from tests.sockets import cards_in
from tests.tables import act, fields, seat, url

SIGN_OUT_OTHERS, FORGET = "/me/sign-out-others/", "/me/forget/"


@pytest.fixture
def phone(site, ana):
    """Ana, in a second browser that her private link has signed in."""
    phone = copy(ana)
    phone.client = signed_in(make_link(ana.client))
    phone.token = phone.client.cookies["guest"].value
    return phone


@pytest.mark.parametrize("is_first", [True, False])
def test_a_browser_that_is_signed_out_loses_the_table_that_it_has_open(
    site, ana, beto, phone, is_first
):
    table = seat(ana, beto)
    lost, kept = (ana, phone) if is_first else (phone, ana)
    socket = site.connect(url(table), lost)
    assert 'data-me="0"' in socket.shown()
    kept.client.post(SIGN_OUT_OTHERS)
    assert socket.until_closed() == []
    site.wait(17)
    assert 0 in [player.position for player in presence.gone(load(pk=table.id))]
    assert site.connect(url(table), lost).until_closed() == []
    assert 'data-me="0"' in site.connect(url(table), kept).board()


def test_one_that_the_news_has_missed_cannot_resign(site, ana, beto, phone, lost_messages):
    table = seat(ana, beto)
    socket = site.connect(url(table), phone)
    socket.shown()
    ana.client.post(SIGN_OUT_OTHERS)
    socket.send(fields(table, "resign"))
    assert socket.until_closed() == []
    assert not load(pk=table.id).hand.ending


def test_a_silent_one_is_not_sent_the_next_hand(site, ana, beto, phone):
    table = act(beto, seat(ana, beto), "resign")
    act(ana, table, "rematch")
    socket = site.connect(url(table), phone)
    socket.shown()
    clock.move(seconds=32)
    ana.client.post(SIGN_OUT_OTHERS)
    assert act(beto, table, "rematch").hand.number == 2
    assert not cards_in(str(socket.until_closed()))


def test_it_stops_keeping_a_place(site, ana, phone):
    find_match(ana)
    socket = site.connect("/place/", phone)
    socket.next("html")
    ana.client.post(SIGN_OUT_OTHERS)
    assert socket.until_closed() == []


@pytest.mark.parametrize("end", [SIGN_OUT_OTHERS, FORGET])
def test_a_home_page_hears_no_more_of_the_guests_tables(site, ana, beto, phone, end):
    table = seat(ana, beto)
    socket = site.connect("/lobby/", phone)
    assert table.slug in str(socket.next("regions"))
    ana.client.post(end)
    assert not any("regions" in message for message in socket.until_closed())


def test_forgetting_ends_the_seat_for_the_sockets_of_both_browsers(site, ana, beto, phone):
    table = seat(ana, beto)
    first, second = site.connect(url(table), ana), site.connect(url(table), phone)
    first.shown(), second.shown()
    phone.client.post(FORGET)
    assert second.until_closed() == []
    first.board(where=lambda html: 'data-me=""' in html)
    first.send(fields(table, "rematch"))
    assert "watching" in first.next("refusal")


def test_the_sockets_of_a_guest_who_is_merged_away_close_so_as_to_follow(site, ana, beto, caro):
    table, link = seat(ana, beto), make_link(caro.client)
    queue = find_match(ana)
    at_table, home, place = (site.connect(path, ana) for path in (url(table), "/lobby/", "/place/"))
    for socket in (at_table, home, place):
        socket.next("html"), socket.shown()
    assert ana.client.post(link, {"join": "yes"}).status_code == 302
    assert at_table.until_closed() == place.until_closed() == []
    assert not any("regions" in message for message in home.until_closed())
    assert 'data-me="0"' in site.connect(url(table), ana).board()
    assert queue.slug in site.connect("/place/", ana).next("html")


def test_one_that_the_news_has_missed_hears_no_more_talk(site, ana, beto, phone, lost_messages):
    table = seat(ana, beto)
    socket = site.connect(url(table), phone)
    socket.shown()
    Browser.objects.all().delete()  # which is all that signing out does to this socket's guest
    act(beto, table, "chat", text="un secreto")
    assert "secreto" not in str(socket.until_closed())
