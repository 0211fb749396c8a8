"""Past a limit comes a quick refusal, and the other tables play on."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from games.guests.identity import new_token
from games.live import page_socket as sockets
from games.models import Seat, Status, Table
from games.runtime.throttle import Throttle
from lobby.views import opening
from tests.games.conquian.positions import RECORDED
from tests.lobby.steps import host, invitation, table_after
from tests.manita.visitors import bare_socket, fetch, frame, is_recorded, play_on, sit_at
from tests.servers import Server, eventually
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
    with socket.create_connection(("127.0.0.1", server.port), timeout=15) as client:
        client.sendall(f"POST /name/ HTTP/1.1\r\nHost: manita\r\n{header}\r\n\r\n".encode())
        assert client.recv(12) == f"HTTP/1.1 {status}".encode()


def test_a_large_body_is_not_kept_and_its_sender_can_read_why(server):
    process = psutil.Process(server.process.pid)
    fetch(server, "/")
    before, files = memory(server), process.open_files()
    response = fetch(server, "/name/?lang=es", {"name": "x" * 40 * MEGABYTE})
    assert response.status == 413
    assert "demasiado grande" in response.text
    assert memory(server) - before < 20 * MEGABYTE
    assert not [
        file for file in process.open_files() if file not in files and "sqlite" not in file.path
    ]


def test_a_long_message_is_refused_and_a_huge_one_ends_the_socket(server):
    with Socket(server, "/lobby/") as page:
        page.send("x" * (sockets.LONGEST_MESSAGE + 1))
        assert "too long" in page.next("refusal")
        with pytest.raises(ConnectionClosed):  # noqa: PT012
            page.send("x" * MEGABYTE)
            page.next("refusal")


def test_messages_that_come_too_fast_are_refused(server):
    with Socket(server, "/lobby/", max_queue=None) as page:
        for _ in range(150):
            page.send({"do": "sync"})
        assert "too fast" in page.next("refusal")


def test_a_flood_is_cut_off_while_another_table_plays(server, ana, beto):
    table, flooded = seat_recorded(ana, beto, HAND), seat_recorded(ana, beto, HAND)

    def flood(message):
        with bare_socket(server, url(flooded), "127.0.0.2") as bare, pytest.raises(ConnectionError):
            bare.sendall(message * (30 * MEGABYTE // len(message)))

    with sit_at(server, table, ana) as first, sit_at(server, table, beto) as second:
        before = memory(server)
        with ThreadPoolExecutor() as threads:
            floods = threads.map(flood, [frame('{"do": "sync"}'), frame("ping", opcode=9)])
            play_on(table, HAND, (first, second))
            list(floods)
    assert is_recorded(table, HAND)
    assert memory(server) - before < 20 * MEGABYTE


def test_a_client_that_never_reads_is_dropped(server, ana, beto):
    table = seat_recorded(ana, beto, HAND, upto=None)
    logged = len(server.log.read_text())

    def ask_again():
        with suppress(ConnectionError):  # once an interval, which is within the limit
            bare.sendall(frame('{"do": "sync"}'))
        return "was not reading" in server.log.read_text()[logged:]

    with bare_socket(server, url(table), "127.0.0.3") as bare:
        eventually(ask_again, 90)


def test_an_address_has_only_so_many_sockets_whatever_it_claims_to_be(server):
    crowded = {"source_address": ("127.0.0.4", 0)}

    def is_let_in(**options):
        with Socket(server, "/lobby/", **options) as page:
            return "Too many pages" not in page.connection.recv(15)

    with ExitStack() as stack:
        for n in range(sockets.SOCKETS_AN_IP):
            claim = f"X-Forwarded-For: 127.0.9.{n % 250}\r\n"
            stack.enter_context(bare_socket(server, "/lobby/", "127.0.0.4", claim))
        assert not is_let_in(**crowded)
        assert is_let_in()
    eventually(lambda: is_let_in(**crowded))


def test_a_client_on_a_slow_line_has_time_to_answer_the_close(server):
    close = b"\x88\x02" + sockets.GONE.to_bytes(2, "big")
    with bare_socket(server, url(SimpleNamespace(address="no-such-table"))) as bare:
        received = b""
        while close not in received:
            received += (more := bare.recv(MEGABYTE))
            assert more
        bare.settimeout(1.2)  # the line's delay
        with pytest.raises(TimeoutError):  # and not a reset
            bare.recv(1)


def test_pages_leave_no_more_handles_open_on_sqlite(transactional_db, tmp_path):
    def handles_after(pages):
        assert {fetch(site, "/").status for _ in range(pages)} == {200}
        files = psutil.Process(site.process.pid).open_files()
        return sum(file.path.endswith("pages.sqlite3") for file in files)

    with Server(DATABASE_URL=f"sqlite:///{tmp_path}/pages.sqlite3") as site:
        at_first = handles_after(5)
        # A background job may meanwhile open the database for the first time.
        assert 0 < handles_after(60) <= at_first + 2


def test_an_address_opens_only_so_many_tables(db, client, monkeypatch):
    monkeypatch.setattr(opening, "_openings", Throttle(burst=4, per_second=0))
    ways = ["/play/computer/", "/play/match/", "/play/friend/", "/lesson/"]
    assert [client.post(way).status_code for way in ways * 2] == [302] * 4 + [429] * 4
    assert Table.objects.count() == 4
    assert client.post(ways[0], REMOTE_ADDR="127.0.0.2").status_code == 302


def test_an_address_cannot_use_up_everyone_elses_codes(ana, beto, monkeypatch):
    monkeypatch.setattr(opening, "_codes", Throttle(burst=1, per_second=0))
    assert invitation(ana, host(ana))[0]
    code, link = invitation(ana, table := host(ana))
    assert code is None
    assert table_after(beto.client.post(link)).id == table.id
    elsewhere = table_after(ana.client.post("/play/friend/", REMOTE_ADDR="127.0.0.2"))
    assert invitation(ana, elsewhere)[0]


def test_two_hundred_guests_at_once_make_exactly_a_hundred_tables(transactional_db, redis):
    guests = [SimpleNamespace(token=new_token()) for _ in range(200)]

    def look(site, guest):
        return fetch(site, "/play/match/", {}, guest=guest, source="127.0.0.5")

    with Server("--workers", "2", REDIS_URL=redis.url) as site, ThreadPoolExecutor(200) as threads:
        answers = list(threads.map(look, [site] * 200, guests))
    assert {answer.status for answer in answers} == {302}, site.log.read_text()
    assert len({answer.headers["Location"] for answer in answers}) == 100
    assert list(Table.objects.values_list("status", flat=True)) == [Status.PLAYING] * 100
    assert Seat.objects.values("guest").distinct().count() == 200
