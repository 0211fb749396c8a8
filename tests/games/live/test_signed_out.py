"""A socket's right to a seat ends with its browser's."""

import json
from contextlib import suppress
from copy import copy

import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from games.models import Seat
from games.tables.reading import load
from tests.lobby.steps import elapse, find_match
from tests.lobby.test_signing_in import make_link, signed_in
from tests.manita.visitors import fetch
from tests.servers import eventually
from tests.sockets import Socket, cards_in
from tests.tables import act, fields, seat, url


@pytest.fixture
def phone(server, ana):
    """Ana, in a second browser that her private link has signed in."""
    phone = copy(ana)
    phone.token = signed_in(make_link(ana.client)).cookies["guest"].value
    return phone


def sign_out_others(server, guest):
    assert fetch(server, "/me/sign-out-others/", {}, guest=guest).status == 302


def forget(server, guest):
    assert fetch(server, "/me/forget/", {}, guest=guest).status == 302


def until_closed(socket):
    """All that the server sends before it closes the socket, which goes on answering beats."""
    messages = []
    with suppress(ConnectionClosed):
        while messages.count("{}") < 3:
            messages.append(socket.connection.recv(timeout=15))
            if messages[-1] == "{}":
                socket.send("{}")
        pytest.fail("the socket stayed open")
    return [json.loads(message) for message in messages if message != "{}"]


def home_socket(server, guest):
    return Socket(server, "/lobby/", guest, language="en&regions")


def test_a_silent_socket_that_was_signed_out_cannot_resign(server, ana, beto, phone):
    table = seat(ana, beto)
    with Socket(server, url(table), phone) as socket:
        socket.board()
        elapse(seconds=32)  # nobody counts as looking, so the table is sent no message
        sign_out_others(server, ana)
        with suppress(ConnectionClosed):
            socket.send(fields(table, "resign"))
        # A board from before the signing out may still be on its way.
        assert {message.get("version") for message in until_closed(socket)} <= {table.revision}
    assert not load(pk=table.id).deal.ending


def test_a_silent_socket_that_was_signed_out_is_not_sent_the_next_hand(server, ana, beto, phone):
    table = act(beto, seat(ana, beto), "resign")
    act(ana, table, "rematch")
    with Socket(server, url(table), phone) as socket:
        socket.board()
        elapse(seconds=32)
        sign_out_others(server, ana)
        fetch(server, url(table), fields(table, "rematch"), guest=beto)
        assert load(pk=table.id).deal.number == 2
        assert not cards_in(str(until_closed(socket)))


def test_a_socket_that_was_signed_out_stops_counting_as_looking(server, ana, beto, phone):
    table = seat(ana, beto)
    with Socket(server, url(table), phone) as socket:
        socket.board()
        sign_out_others(server, ana)
        until_closed(socket)
        eventually(lambda: Seat.objects.get(guest=ana).present_until <= timezone.now(), seconds=5)


def test_a_socket_that_was_signed_out_stops_keeping_a_place(server, ana, phone):
    find_match(ana)
    with Socket(server, "/place/", phone) as socket:
        socket.next("html")
        sign_out_others(server, ana)
        assert until_closed(socket) == []


@pytest.mark.parametrize("end", [sign_out_others, forget])
def test_a_home_page_hears_no_more_of_the_guests_tables(server, ana, beto, phone, end):
    table = seat(ana, beto)
    with home_socket(server, phone) as socket:
        assert table.address in str(socket.next("regions"))
        end(server, ana)
        assert not any("regions" in message for message in until_closed(socket))


def test_forgetting_ends_the_seat_for_the_sockets_of_both_browsers(server, ana, beto, phone):
    table = seat(ana, beto)
    with Socket(server, url(table), ana) as first, Socket(server, url(table), phone) as second:
        for socket in (first, second):
            socket.board()
        forget(server, phone)
        assert until_closed(second) == []
        first.next("html", lambda html: 'data-me=""' in html)
        first.send(fields(table, "rematch"))
        assert "watching" in first.next("refusal")


def test_the_sockets_of_a_guest_who_is_merged_away_close_so_as_to_follow(server, ana, beto, caro):
    table, link = seat(ana, beto), make_link(caro.client)
    queue = find_match(ana)
    with (
        Socket(server, url(table), ana) as at_table,
        home_socket(server, ana) as home,
        Socket(server, "/place/", ana) as place,
    ):
        for socket in (at_table, home, place):
            socket.next("html")
        assert fetch(server, link, {"join": "yes"}, guest=ana).status == 302
        assert until_closed(at_table) == until_closed(place) == []
        assert not any("regions" in message for message in until_closed(home))
    with Socket(server, url(table), ana) as at_table, Socket(server, "/place/", ana) as place:
        assert 'data-me="0"' in at_table.board()
        assert queue.address in place.next("html")
