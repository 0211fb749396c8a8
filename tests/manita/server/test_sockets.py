"""A socket to the real server, on its own event loop."""

import socket
import struct

import psutil

from games.tables.reading import load
from tests.games.conquian.positions import RECORDED
from tests.manita.visitors import bare_socket, frame, hears_a_beat, play_on, sit_at
from tests.servers import eventually
from tests.tables import seat_recorded, url

HAND = RECORDED[0]


def test_a_socket_gets_beats_and_plays_a_move(daphne, ana, beto):
    table = seat_recorded(ana, beto, HAND)
    with sit_at(daphne, table, ana) as page:
        assert hears_a_beat(page)
        play_on(table, HAND, [page], upto=1)
        assert hears_a_beat(page)
    assert load(pk=table.id).hand.turn.number == 1


def test_a_socket_that_is_reset_with_its_last_word_stops_no_push(daphne, ana, beto):
    table, process = seat_recorded(ana, beto, HAND), psutil.Process(daphne.process.pid)
    with bare_socket(daphne, url(table)) as bare:
        while b"version" not in bare.recv(65536):
            pass
        process.suspend()  # so that the message and the reset reach it together
        try:
            eventually(lambda: process.status() == psutil.STATUS_STOPPED)
            bare.sendall(frame("{}"))
            bare.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            bare.close()
        finally:
            process.resume()
    with sit_at(daphne, table, ana) as first, sit_at(daphne, table, beto) as second:
        play_on(table, HAND, (first, second), upto=6)
    assert load(pk=table.id).hand.turn.number == 6
