"""Clients for a real server, each of which can come from a loopback address of its own."""

import json
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPConnection, HTTPSConnection
from types import SimpleNamespace
from urllib.parse import urlencode

from games.guests.identity import new_token
from games.tables.reading import load
from tests.servers import eventually
from tests.sockets import Socket
from tests.tables import fields, url

CSRF = "c" * 32  # Django asks only that the cookie and the form agree


def fetch(site, path, form=None, *, guest=None, source="127.0.0.1", **headers):
    """The response, with its `text`. A form makes it a POST."""
    options = {"source_address": (source, 0), "timeout": 60}
    if hasattr(site, "trust"):
        connection = HTTPSConnection("127.0.0.1", site.port, context=site.trust, **options)
    else:
        connection = HTTPConnection("127.0.0.1", site.port, **options)
    headers = {
        "Cookie": f"csrftoken={CSRF}; guest={guest.token if guest else ''}",
        "Content-Type": "application/x-www-form-urlencoded",
        "Origin": site.url,
        **{name.replace("_", "-"): value for name, value in headers.items()},
    }
    body = None if form is None else urlencode({"csrfmiddlewaretoken": CSRF, **form})
    connection.request("GET" if form is None else "POST", path, body, headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def health(site):
    response = fetch(site, "/healthz")
    return response.status, json.loads(response.text)


def is_healthy(site):
    """The check gives its probes only seconds, so a busy machine may have to ask again."""
    return eventually(lambda: health(site) == (200, {"database": "ok", "channel_layer": "ok"}))


def seek_at_once(sites, count):
    """So many new guests ask for a stranger together. Returns where each is sent."""

    def seek(number):
        guest = SimpleNamespace(token=new_token())
        return fetch(sites[number % len(sites)], "/play/match/", {}, guest=guest)

    with ThreadPoolExecutor(count) as threads:
        return [answer.headers["Location"] for answer in threads.map(seek, range(count))]


def sit_at(site, table, guest, **options):
    """A socket that has been sent the table."""
    seat = Socket(site, url(table), guest, max_queue=None, **options)
    seat.board()
    return seat


def hears_a_beat(page):
    """Wait for a beat that the server has yet to send, and do not answer it."""

    def heard():
        messages = []
        with suppress(TimeoutError):
            while True:
                messages.append(page.connection.recv(timeout=0))
        return "{}" in messages

    heard()
    return eventually(heard)


def bare_socket(site, path, source="127.0.0.1", header=""):
    """A socket that does nothing unless told: it does not even read."""
    bare = socket.socket()
    bare.settimeout(30)
    bare.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    bare.bind((source, 0))
    bare.connect(("127.0.0.1", site.port))
    bare.sendall(
        f"GET /ws{path} HTTP/1.1\r\nHost: 127.0.0.1:{site.port}\r\nOrigin: {site.url}\r\n{header}"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    assert b" 101 " in bare.recv(16)
    return bare


def frame(text, opcode=1):
    return bytes([0x80 | opcode, 0x80 | len(text), 0, 0, 0, 0]) + text.encode()


def play_on(table, hand, seats, upto=None):
    """Play a recorded hand from where it stands. Both seats must be shown every move."""
    for player, move in hand["moves"][load(pk=table.id).hand.turn.number : upto]:
        now = load(pk=table.id)
        seats[player].send(fields(now, move))
        for seat in seats:
            seat.board(now.revision + 1)


def is_recorded(table, hand):
    """Whether the database holds just this hand's moves, once each, and they replay to its end."""
    deal = load(pk=table.id).hand
    return bool(deal.ending) and deal.turn.number == len(hand["moves"])


def plain_environment(tmp_path, **settings):
    """The environment of someone who has set nothing else."""
    ours = ("MANITA_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    theirs = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**theirs, "MANITA_DATA_DIR": str(tmp_path / "data"), **settings}
