"""Past a limit comes a quick refusal, and the other tables play on."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPConnection
from types import SimpleNamespace

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from games import limits
from games.live import socket as sockets
from games.tables.models import TableRow
from games.tables.reading import load
from manita.server.limits import BoundedSocket
from tests.games.conquian.positions import RECORDED
from tests.limits import allow_only
from tests.lobby.steps import host, invitation, table_after
from tests.manita.visitors import bare_socket, fetch, frame, play_on, sit_at
from tests.servers import eventually
from tests.sockets import Socket
from tests.tables import seat_recorded, url

HAND = RECORDED[0]
MEGABYTE = 2**20


def memory(server):
    return psutil.Process(server.process.pid).memory_info().rss


@pytest.mark.parametrize(
    ("header", "status"), [("Content-Length: 60000000", 413), ("Transfer-Encoding: chunked", 411)]
)
def test_a_large_body_is_refused_before_it_is_sent(server, header, status):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as client:
        client.sendall(f"POST /name/ HTTP/1.1\r\nHost: manita\r\n{header}\r\n\r\n".encode())
        assert client.recv(12) == f"HTTP/1.1 {status}".encode()


def test_a_large_body_is_not_kept_and_its_sender_can_read_why(daphne):
    process = psutil.Process(daphne.process.pid)
    fetch(daphne, "/")
    before, files = memory(daphne), process.open_files()
    client = HTTPConnection("127.0.0.1", daphne.port, timeout=60)
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    client.request("POST", "/name/?lang=es", b"name=" + b"x" * 40 * MEGABYTE, form)
    with client.getresponse() as response:
        assert response.status == 413
        assert "demasiado grande" in response.read().decode()
    assert memory(daphne) - before < 20 * MEGABYTE
    assert not [
        file for file in process.open_files() if file not in files and "sqlite" not in file.path
    ]


def test_a_long_message_is_refused_and_a_huge_one_ends_the_socket(server):
    with Socket(server, "/lobby/") as page:
        page.send("x" * (limits.LONGEST_MESSAGE + 1))
        assert "too long" in page.next("refusal")
        with pytest.raises(ConnectionClosed):  # noqa: PT012
            page.send("x" * MEGABYTE)
            page.next("refusal")


def test_messages_that_come_too_fast_are_refused(site):
    page = site.connect("/lobby/")
    site.send_at_once([(page, sockets.BEAT)] * 40 + [(page, {"do": "sync"})] * 25)
    assert "too fast" in page.next("refusal")


def test_a_flood_is_cut_off_while_another_table_plays(daphne, ana, beto):
    table, flooded = seat_recorded(ana, beto, HAND), seat_recorded(ana, beto, HAND)

    def flood(message):
        with bare_socket(daphne, url(flooded), "127.0.0.2") as bare, pytest.raises(ConnectionError):
            bare.sendall(message * (30 * MEGABYTE // len(message)))

    with sit_at(daphne, table, ana) as first, sit_at(daphne, table, beto) as second:
        before = memory(daphne)
        with ThreadPoolExecutor() as threads:
            floods = threads.map(flood, [frame('{"do": "sync"}'), frame("ping", opcode=9)])
            play_on(table, HAND, (first, second), upto=6)
            list(floods)
    assert load(pk=table.id).hand.turn.number == 6
    assert memory(daphne) - before < 20 * MEGABYTE


def test_a_client_that_never_reads_is_dropped(daphne, ana, beto):
    table = seat_recorded(ana, beto, HAND, upto=None)
    logged = len(daphne.log.read_text())

    def ask_again():
        with suppress(ConnectionError):  # within the limit, since the timer runs meanwhile
            bare.sendall(frame('{"do": "sync"}') * 3)
        return "was not reading" in daphne.log.read_text()[logged:]

    with bare_socket(daphne, url(table), "127.0.0.3") as bare:
        assert eventually(ask_again)
        with suppress(ConnectionError):  # it ends one way or the other, and does not time out
            while bare.recv(MEGABYTE):
                pass


def test_an_address_has_only_so_many_sockets_whatever_it_claims_to_be(server, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_AN_IP", 5)
    crowded = {"source_address": ("127.0.0.4", 0)}

    def is_let_in(**options):
        with Socket(server, "/lobby/", **options) as page:
            return "Too many pages" not in page.connection.recv(60)

    with ExitStack() as stack:
        for n in range(5):
            claim = f"X-Forwarded-For: 127.0.9.{n}\r\n"
            stack.enter_context(bare_socket(server, "/lobby/", "127.0.0.4", claim))
        assert not is_let_in(**crowded)
        assert is_let_in()
    eventually(lambda: is_let_in(**crowded))


def test_a_client_on_a_slow_line_has_time_to_answer_the_close(server, monkeypatch):
    def note_the_wait(protocol, *arguments, send=BoundedSocket.sendCloseFrame, **options):
        waits.append(protocol.closeHandshakeTimeout)
        send(protocol, *arguments, **options)

    waits, close = [], b"\x88\x02" + sockets.GONE.to_bytes(2, "big")
    monkeypatch.setattr(BoundedSocket, "sendCloseFrame", note_the_wait)
    with bare_socket(server, url(SimpleNamespace(slug="no-such-table"))) as bare:
        received = b""
        while close not in received:
            received += (more := bare.recv(MEGABYTE))
            assert more
    [seconds] = waits
    assert seconds >= 3  # autobahn may round off one, and a slow line takes over one more


def test_pages_leave_no_more_handles_open_on_sqlite(daphne):
    def handles_after(pages):
        assert {fetch(daphne, "/").status for _ in range(pages)} == {200}
        files = psutil.Process(daphne.process.pid).open_files()
        return sum(file.path.endswith(".sqlite3") for file in files)

    at_first = handles_after(2)
    # A background job may meanwhile open the database for the first time.
    assert 0 < handles_after(15) <= at_first + 2


def test_an_address_opens_only_so_many_tables(db, client, monkeypatch):
    allow_only(monkeypatch, "TABLES_AN_IP", 4)
    ways = ["/play/computer/", "/play/match/", "/play/friend/", "/lesson/"]
    assert [client.post(way).status_code for way in ways * 2] == [302] * 4 + [429] * 4
    assert TableRow.objects.count() == 4
    assert client.post(ways[0], REMOTE_ADDR="127.0.0.2").status_code == 302


def test_an_address_cannot_use_up_everyone_elses_codes(ana, beto, monkeypatch):
    allow_only(monkeypatch, "CODES_AN_IP", 1)
    assert invitation(host(ana))[0]
    code, link = invitation(table := host(ana))
    assert code is None
    assert table_after(beto.client.post(link)).id == table.id
    elsewhere = table_after(ana.client.post("/play/friend/", REMOTE_ADDR="127.0.0.2"))
    assert invitation(elsewhere)[0]
