"""Nothing that a visitor can send gives a 5xx, troubles the database or ends a socket.

What may be stored is sent to PostgreSQL, which refuses all that SQLite does, and more.
"""

import json
import re
from collections import defaultdict
from html.parser import HTMLParser
from http.client import HTTPConnection
from itertools import count, cycle, islice, product
from random import Random
from urllib.parse import quote, urlencode, urljoin, urlsplit

import pytest
from django.db import transaction
from django.urls import resolve
from django.utils import timezone

from games import limits
from games.limits import LONGEST_MESSAGE
from games.live.actions import ABOUT_A_TURN
from games.policies import Kind
from games.practice import daily
from games.rooms import members
from lobby.tournaments.models import Entrant
from tests.games.conquian.positions import RECORDED
from tests.games.tables.hands import won_by
from tests.lobby.steps import find_match, host, room
from tests.lobby.test_signing_in import make_link, signed_in
from tests.lobby.tournaments.club import Club
from tests.servers import ROOT
from tests.sockets import Socket
from tests.tables import act, fields, new_guest, seat, seat_recorded, url

from .forks import ForkedServer
from .visitors import bare_socket, fetch, is_healthy

UNSTORABLE = "a\0b\ud800c\udfff"
NUMBERS = ("²", "9" * 4400, "-1", str(2**63), "", "NaN", str(2**31), "0", "٣", "1e3")
TEXTS = (  # a value holds several traps, unless one would get it refused before another was met
    *("%s {0} %00 %", "ñ" * 300, "//[", "\r\nX: y\u202e\ufffeİß", "", "😀" * 45, "/t/\n/"),
    *("'; --<b>[?\\", "a" + "\u0301" * 200, "/\\x/../..", " "),
)
AWKWARD = tuple(Random(1).sample(NUMBERS + TEXTS, len(NUMBERS + TEXTS)))


def dealer(values):
    """A function that gives so many of them, going on each time from where it left off."""
    endless = cycle(values)
    return lambda count: list(islice(endless, count))


class Forms(HTMLParser):
    """What each button of a page would send."""

    def __init__(self, path, page):
        super().__init__()
        self.path, self.form = path, None
        self.actions, self.fields, self.buttons = {}, defaultdict(dict), []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        form = has.get("form", self.form)
        if tag == "form":
            self.form = has.get("id", len(self.actions))
            self.actions[self.form] = has.get("action", "")
        elif tag == "button" and has.get("type") != "button":
            own = {has["name"]: has.get("value", "")} if "name" in has else {}
            self.buttons.append((form, has.get("formaction"), own))
        elif tag in ("input", "select") and "name" in has:
            is_chosen = "checked" in has or has["name"] not in self.fields[form]
            if is_chosen:
                is_off = has.get("type") in ("checkbox", "radio") and "checked" not in has
                self.fields[form][has["name"]] = "" if is_off else has.get("value", "")

    def sent(self):
        for form, action, own in self.buttons:
            path = urljoin(self.path, action or self.actions[form])
            yield path, {**self.fields[form], **own}


@pytest.fixture
def pages(postgres, ana, beto, caro, monkeypatch):
    """Between them, these pages have every form. Each is a client, a path and perhaps a form."""
    monkeypatch.setattr(daily, "play_matters", lambda *deck: True)
    won = act(ana, won_by(room(ana, beto, caro, target=3)[0], 0), "seats")
    waiting, link = room(ana, beto, players=4)
    playing = seat_recorded(ana, "easy", RECORDED[0], kind=Kind.COMPUTER)
    ended = seat_recorded(ana, beto, RECORDED[0], upto=None)
    replay = f"/r/{ended.hand.slug}/"
    private_link = make_link(ana.client)
    signed_in(private_link)
    club = Club(3)
    Entrant.objects.filter(name="Ana").update(present_until=timezone.now())
    club.enter("Ana")  # so that the organiser is asked who she is
    puzzle = ana.client.get("/puzzles/").url
    hers = [url(table) for table in (won, waiting, playing, ended, host(ana, listed=True))]
    hers += ["/", "/me/", "/me/link/", "/daily/", "/tournaments/", f"{url(won)}cancel/", puzzle]
    hers += [f"{replay}?move={number}" for number in (1, 2, 3)]
    find_match(caro)
    return [
        (new_guest().client, "/", None),  # first, since it has no tables and so is quick to draw
        *((ana.client, path, None) for path in hers),
        (ana.client, url(playing), {**fields(playing, ""), "open": "take"}),
        *((caro.client, path, None) for path in ("/", link, club.link, private_link)),
        (caro.client, f"{club.path}screen/", None),
        (club.organiser.client, f"{club.path}handovers/", None),
        *((guest.client, club.path, None) for guest in (club.organiser, club.people[0])),
    ]


def fill_in_every_field(pages):
    ips, tried, numbers, texts = count(), set(), dealer(NUMBERS), dealer(TEXTS)

    def send(client, path, form):
        body = urlencode(form, errors="surrogatepass")
        ip = "10.1.{}.{}".format(*divmod(next(ips), 256))
        with transaction.atomic():
            answer = client.generic(
                "POST", path, body, "application/x-www-form-urlencoded", REMOTE_ADDR=ip
            )
            transaction.set_rollback(True)
        assert answer.status_code < 500, (path, form)

    for client, page, form in pages:
        drawn = client.post(page, form) if form else client.get(page)
        assert drawn.status_code == 200, page
        for path, clean in Forms(page, drawn.text).sent():
            route = resolve(urlsplit(path).path).url_name
            for name in clean:
                if (route, name) not in tried and not name.startswith(("csrf", "was-")):
                    deal = numbers if clean[name].isdigit() else texts
                    is_new = name not in {name for _route, name in tried}
                    tried.add((route, name))
                    for value in ("a\0b", *deal(2 if is_new else 1)):
                        send(client, path, {**clean, name: value})

    markup = "".join(path.read_text() for path in (ROOT / "templates").rglob("*.html"))
    written = set(re.findall(r'<(?:input|select|button)\b[^>]*\bname="(\w+)"', markup))
    assert written <= {name for _route, name in tried}


def change_every_query_and_address(pages):
    def ask(client, path):
        assert client.get(path).status_code < 500, path

    def typed(value):
        return quote(value, safe="", errors="surrogatepass")

    names = ("k", "lang", "language", "move", "page", "after", "level", "answer", "table")
    names += ("hl", "newcomer")
    extra = ["/me/hands/", "/me/friends/", "/puzzles/", "/rules/", "/service-worker.js"]
    routes, awkward = {}, dealer(AWKWARD)
    for client, page, _form in [*pages, *((pages[1][0], path, None) for path in extra)]:
        routes.setdefault(resolve(path := urlsplit(page).path).route, (client, path))
    for route, (client, path) in routes.items():
        takes_numbers = path.startswith(("/r/", "/me/hands/"))
        for value in (UNSTORABLE * 4, *(NUMBERS[:4] if takes_numbers else awkward(1))):
            ask(client, f"{path}?" + "&".join(f"{name}={typed(value)}" for name in names))
        for value in (UNSTORABLE * 4, *awkward(1)) if "<" in route else ():
            ask(client, re.sub(r"(?<=^/\w/)[^/]+|[^/]+(?=/$)", typed(value), path, count=1))


def test_any_value_in_any_form_query_or_address(pages, monkeypatch, caplog):
    monkeypatch.setattr(limits, "count_form", lambda token, ip: None)
    fill_in_every_field(pages)
    change_every_query_and_address(pages)
    assert not [record for record in caplog.records if record.name.startswith("games.")]


def test_any_header(server):
    headers = "Content-Type Cookie Referer Accept-Language Origin Host X-Forwarded-For"
    values = [f"text/plain; charset={name}" for name in ("hex", "idna", "utf-16", "unicode_escape")]
    values += ["multipart/form-data; boundary=", "multipart/form-data; boundary=a", "guest=\xff"]
    values += ["[", "http://[", "http://a:b/", "[::1]:x", "\xff\xfe", "es;q=" + "9" * 600, ""]
    for header, value, form in product(headers.split(), values, (None, {"name": "Ana"})):
        answer = fetch(server, "/name/?k=%5Cud800&a=%FF", form, **{header: value})
        assert answer.status < 500, (header, value)
    assert is_healthy(server)


def send_all(server, path, guest, messages):
    """The socket must read and survive every one."""

    texts = [each if isinstance(each, str) else json.dumps(each) for each in messages]
    with Socket(server, path, guest, max_queue=None) as socket:
        for start in range(0, len(texts), 50):  # as many as may come at once
            batch = [*texts[start : start + 50], "x" * (LONGEST_MESSAGE + 1)]
            for text in batch:
                socket.send(text)
            for _ in range(sum(len(text) > LONGEST_MESSAGE for text in batch)):
                socket.next("refusal", lambda why: "too long" in why)
    assert not re.search("could not save|too fast", json.dumps(socket.received))


def send_every_message_to_a_table(server, ana, beto):
    table, awkward, numbers = seat(ana, beto), dealer(AWKWARD), dealer(NUMBERS)
    dos = [*ABOUT_A_TURN, "hint", "say hello", "chat", "read 1", "stand", "seats", "deal", "pass"]
    dos += ["seat 1 1 easy", "pass-ahead", "unplan", "give 1o", "take 1o-2o-3o throw 4o"]
    dos.append(f"remove {members.handle_of(table, new_guest().pk)}")
    messages = [{"do": value} for value in (UNSTORABLE, *awkward(4))]
    messages += [{**fields(table, "pass"), name: UNSTORABLE} for name in ("hand", "number")]
    for do in dos:
        clean = {**fields(table, do), "text": "hola", "key": "k1"}
        if do == "chat":
            messages += [
                {**clean, name: value} for name in ("text", "key") for value in (UNSTORABLE, *TEXTS)
            ]
        else:
            messages += [{**clean, name: numbers(1)[0]} for name in ("hand", "number")]
        for word in do.split()[1:]:
            values = (UNSTORABLE, *(NUMBERS if word.isdigit() else awkward(1)))
            messages += [{**clean, "do": do.replace(word, value)} for value in values]
    send_all(server, url(table), ana, messages)


def open_every_other_socket(server, ana):
    awkward = dealer(AWKWARD)
    for path in ("/lobby/", "/place/", Club(1).path):
        for value in (UNSTORABLE, *awkward(2)):
            typed = quote(value[:300], errors="surrogatepass")
            for query in (f"&table={typed}", f"&page={typed}&lang={typed}"):
                with Socket(server, path, ana, query=query):
                    pass
        odd = ["[]", "1", '{"do": 1}', '{"do": null}', "[" * 2000, "9" * 2000]
        send_all(server, path, ana, [*odd, *({"do": v, v: v} for v in (UNSTORABLE, *awkward(7)))])


def test_any_value_in_any_socket(postgres, ana, beto):
    with ForkedServer() as server:
        send_every_message_to_a_table(server, ana, beto)
        open_every_other_socket(server, ana)
        assert is_healthy(server)
        assert not re.search("Traceback|database", server.log.read_text())


def test_headers_that_the_server_itself_would_trip_over(server, ana):
    table = url(seat(ana, new_guest()))
    assert fetch(server, "/", Daphne_Root_Path="/\xff").status == 200
    assert "/moved" not in fetch(server, "/", Daphne_Root_Path="/moved").text
    assert fetch(server, table, guest=ana, Host="a" * 3000).status == 400
    bare_socket(server, "/lobby/", header="Sec-WebSocket-Protocol: ñ\r\n").close()
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    part = "--b\r\nContent-Disposition: form-data; name*=x''%ff\r\n\r\nx\r\n--b--\r\n"
    connection.request("POST", "/name/", part, {"Content-Type": "multipart/form-data; boundary=b"})
    assert connection.getresponse().status == 400
    connection.close()
