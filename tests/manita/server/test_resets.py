import socket
import struct

import psutil

from tests.browser.playing import moves_played
from tests.games.conquian.positions import RECORDED
from tests.manita.visitors import bare_socket, frame, play_on, sit_at
from tests.tables import seat_recorded, url

HAND = RECORDED[0]


def test_a_socket_that_is_reset_with_its_last_word_stops_no_push(server, ana, beto):
    table, process = seat_recorded(ana, beto, HAND), psutil.Process(server.process.pid)
    with bare_socket(server, url(table)) as bare:
        while b"version" not in bare.recv(65536):
            pass
        process.suspend()  # so that the message and the reset reach it together
        try:
            bare.sendall(frame("{}"))
            bare.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            bare.close()
        finally:
            process.resume()
    with sit_at(server, table, ana) as first, sit_at(server, table, beto) as second:
        play_on(table, HAND, (first, second), upto=6)
    assert moves_played(table) == 6
