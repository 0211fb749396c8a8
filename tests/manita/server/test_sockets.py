"""A socket to the real server, on its own event loop."""

import socket
import struct
from random import Random
from types import SimpleNamespace

import psutil
from twisted.internet.tcp import Connection
from twisted.internet.testing import MemoryReactor

from games.tables.reading import load
from manita.server.limits import BoundedSocket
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


def test_messages_stay_whole_and_in_order_when_the_system_takes_only_part_of_one():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        theirs.settimeout(10)
        line = Connection(ours, None, MemoryReactor())
        line.connected, heard = True, b""
        messages = [b"first", Random(1).randbytes(2_000_000), b"last"]
        for message in messages[:2]:
            BoundedSocket.sendData(SimpleNamespace(transport=line), message)
            heard += theirs.recv(1_000_000)  # it comes with no turn of the loop
        BoundedSocket.sendData(SimpleNamespace(transport=line), messages[2])  # there is room again
        while len(heard) < sum(map(len, messages)):
            line.doWrite()
            heard += theirs.recv(1_000_000)
    assert heard == b"".join(messages)
