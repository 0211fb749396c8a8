"""The first promise, for sockets: a client written against an earlier release keeps working.

Version 1.0 knew only whole boards. Version 1.1 added `?regions`, receipts and /ws/place/.
"""

import json
import re

import pytest
from websockets.exceptions import ConnectionClosed

from games.conquian import HouseRules, parse_move
from games.models import Status
from games.tables.reading import load
from tests.games.tables.hands import DRAWN
from tests.sockets import Socket
from tests.tables import gather, new_guest, seat, stacked, url

from .hooks import hook

# The leader wins on the first card.
DECK = stacked("1o 2o 3o 4o 1c 2c 3c 1e 2e 3e", stock="5o")
WIN = "take 1o-2o-3o-4o-5o 1c-2c-3c 1e-2e-3e"
GONE = 4004


def hooks(html):
    """The documented hooks below a board's root, in order."""
    return re.findall(r'\bdata-(action|card|zone|seat|score|pot|match-winner|seal)="([^"]*)"', html)


def replace_region(html, region):
    """Put the region in place of the element that has the same id."""
    name = re.match(r'\s*<[^>]*\sid="([^"]+)"', region)[1]
    (start,) = re.finditer(rf'<(\w+)(?=[^>]*\sid="{name}")', html)
    depth = 0
    for tag in re.compile(rf"<(/?){start[1]}\b[^>]*>").finditer(html, start.start()):
        depth += -1 if tag[1] else 1
        if not depth:
            return html[: start.start()] + region + html[tag.end() :]
    raise AssertionError(f"#{name} is never closed")


class Page(Socket):
    """Keeps a board as the page of version 1.1 did, from whole boards and from regions."""

    def __init__(self, server, table, guest=None, language="en", *, regions=True):
        super().__init__(server, url(table), guest, language + "&regions" * regions)
        self.html, self.facts = "", {}

    def __enter__(self):
        super().__enter__()
        self.until(lambda: self.html)
        return self

    def read(self):
        """Take in the next message that is not a beat, and return it."""
        for _ in range(8):
            if message := json.loads(self.connection.recv(timeout=30)):
                break
            self.send("{}")
        assert message, "only beats came"
        self.received.append(message)
        if message.get("html"):
            self.html = message["html"]
            root = re.match(r'\s*<[^>]*\sid="table"[^>]*>', self.html)[0]
            self.facts = dict(re.findall(r'\bdata-([\w-]+)="([^"]*)"', root))
        elif "regions" in message:
            self.facts = message["facts"]
            for region in message["regions"]:
                self.html = replace_region(self.html, region)
        if message.get("html") or "regions" in message:
            assert message["version"] == int(self.facts["version"])
        return message

    def until(self, condition):
        while not condition():
            self.read()

    def next(self, key):
        while key not in (message := self.read()):
            pass
        return message[key]

    def do(self, do, **more):
        """Send the form, with the hand and the move number that the board holds."""
        turn = re.findall(r'<input[^>]* name="(hand|number)" value="(\d+)"', self.html)
        self.send({"do": do, **dict(turn), **more})

    def carry_out(self, do, *others):
        """Send the form, and wait until this page and the others show its outcome."""
        self.do(do, receipt="1")
        version = self.next("receipt")
        for page in (self, *others):
            while int(page.facts["version"]) < version:
                page.read()
        return version

    @property
    def status(self):
        return self.facts["status"]


def socket_to(server, path, guest, *, regions=True):
    return Socket(server, path, guest, "en" + "&regions" * regions)


def opened(guest, path):
    return load(address=guest.client.post(path).url.split("/")[2])


def test_a_client_that_asks_for_no_regions_gets_a_whole_board_at_every_change(server, ana, beto):
    table = seat(ana, beto)
    with (
        Page(server, table, ana, regions=False) as hers,
        Page(server, table, beto, regions=False) as his,
    ):
        hers.do("pass")
        his.until(lambda: his.status == "your-move")
        hers.until(lambda: hers.status == "their-move")
        assert all(set(each) == {"version", "html"} for each in hers.received + his.received)


def test_regions_and_facts_bring_a_page_to_the_whole_board_that_sync_sends(server, ana, beto, caro):
    table = gather(ana, beto, caro, target=3, deck=DRAWN)
    with (
        Page(server, table, ana) as first,
        Page(server, table, beto) as second,
        Page(server, table, caro) as third,
    ):
        pages = [first, second, third]
        for _ in range(7):
            (mover,) = (page for page in pages if page.status == "your-move")
            mover.carry_out("pass", *pages)
        for page in pages:
            assert {"version", "facts", "regions"} in map(set, page.received)
            patched = page.facts["version"], page.status, hooks(page.html)
            page.send({"do": "sync"})
            page.next("html")
            assert (page.facts["version"], page.status, hooks(page.html)) == patched
            assert sorted(hook("seat", page.html)) == ["0", "1", "2"]
            assert hook("pot", page.html) == ["1"]


def test_a_hand_ends_with_a_whole_board_and_a_rematch_deals_the_next(server, ana, beto):
    table = seat(ana, beto, deck=DECK)
    with Page(server, table, ana) as hers, Page(server, table, beto) as his:
        assert (hers.status, his.status) == ("your-move", "their-move")
        assert not set(hook("card", his.html)) & {"1o", "2c", "3e"}
        version = hers.carry_out(WIN, his)
        assert version == load(pk=table.id).revision
        assert set(his.received[-1]) == {"version", "html"}
        assert (hers.status, his.status) == ("over", "over")
        assert {"rematch", "replay"} <= set(hook("action", his.html))
        assert hook("seal-text", his.html)[0].endswith(DECK)

        hers.carry_out("rematch", his)
        his.carry_out("rematch", hers)
        assert (hers.status, his.status) == ("their-move", "your-move")


def test_a_pass_made_ahead_gets_a_receipt_and_is_played_in_its_turn(server, ana, beto, caro):
    table = gather(ana, beto, caro, deck=DRAWN)
    with Page(server, table, ana) as first, Page(server, table, beto) as second:
        assert "pass-ahead" in hook("action", second.html)
        second.carry_out("pass-ahead", first)
        first.carry_out("pass", second)
    assert load(pk=table.id).mover.guest_id == caro.pk


def test_a_refusal_says_why_in_the_clients_language_and_changes_nothing(server, ana, beto):
    table = seat(ana, beto)
    with (
        Page(server, table, beto) as english,
        Page(server, table, beto, "es") as spanish,
        Page(server, table) as onlooker,
    ):
        reasons = []
        for page in (english, spanish, onlooker):
            page.do("pass", receipt="1")
            reasons.append(page.next("refusal"))
        assert len(set(reasons)) == 3
        english.send("not JSON")
        assert english.next("refusal")
        assert not any("receipt" in message for message in english.received)
    assert load(pk=table.id).deal.turn == table.deal.turn


def test_a_move_sent_twice_is_refused_the_second_time(server, ana, beto):
    table = seat(ana, beto, moves=["pass"])
    with Page(server, table, beto) as page:
        for _ in range(2):
            page.send({"do": "pass", "hand": "1", "number": "1"})
        assert page.next("refusal")
    assert load(pk=table.id).deal.turn.number == 2


def test_a_hint_names_a_move_and_the_computer_answers_a_move(server, ana):
    table = seat(ana, "easy", deck=DECK)
    with Page(server, table, ana) as page:
        page.do("hint")
        hint = page.next("hint")
        assert parse_move(hint["move"]) == parse_move(WIN)
        assert hint["version"] == int(page.facts["version"])
        assert hint["text"]

        page.carry_out("pass")
        page.until(lambda: page.status != "their-move")
        assert load(pk=table.id).deal.turn.number > 1


def test_talk_reaches_each_reader_in_their_language(server, ana, beto):
    table, watcher = opened(ana, "/play/friend/"), new_guest(name="Elsa")
    (link,) = hook("invite", ana.client.get(url(table)).text)
    for guest in (beto, watcher):
        guest.client.post(link)
    with (
        Page(server, table, ana) as hers,
        Page(server, table, beto, "es") as his,
        Page(server, table, watcher) as watching,
    ):
        hers.send({"do": "say hello"})
        assert hers.next("talk").items() >= {"position": 0, "text": "Hello!"}.items()
        assert his.next("talk").items() >= {"position": 0, "text": "¡Hola!"}.items()

        his.send({"do": "chat", "text": "<b>¡Órale!</b>"})
        line = {"position": 1, "text": "<b>¡Órale!</b>"}
        assert hers.next("talk").items() >= line.items()
        assert his.next("talk").items() >= {**line, "mine": True}.items()

        watching.send({"do": "say luck"})
        said = {"position": None, "name": "Elsa", "text": "Good luck!"}
        assert hers.next("talk").items() >= said.items()


@pytest.mark.parametrize("path", ["/t/{}/", "/lobby/", "/place/"])
def test_beats_keep_coming_and_sending_one_back_is_not_refused(server, ana, beto, path):
    with socket_to(server, path.format(seat(ana, beto).address), ana) as socket:
        others = []
        for _ in range(2):
            while (text := socket.connection.recv(timeout=30)) != "{}":
                others.append(json.loads(text))
            socket.send("{}")
        socket.send({"do": "sync"})
        assert socket.next("html")
        assert not any("refusal" in message for message in others + socket.received)


def test_a_socket_to_a_table_that_is_gone_closes_with_its_own_code(server):
    with Socket(server, "/t/nowhere/") as socket, pytest.raises(ConnectionClosed) as closed:
        socket.next("html")
    assert closed.value.rcvd.code == GONE


def test_a_waiting_room_shows_the_hand_once_a_friend_sits_down(server, ana, beto):
    table = opened(ana, "/play/friend/")
    (link,) = hook("invite", ana.client.get(url(table)).text)
    with Page(server, table, ana) as page, Socket(server, url(table), ana) as whole_boards:
        assert page.status == "waiting"
        assert whole_boards.next("html") == ""  # such a client keeps its own page while it waits
        beto.client.post(link)
        page.until(lambda: page.status != "waiting")
        assert len(hook("card", page.html)) == HouseRules().hand_size + 1
        assert hook("status", whole_boards.next("html", bool)) == [page.status]


@pytest.mark.parametrize("regions", [True, False])
def test_the_lobby_lists_a_table_that_opens(server, ana, beto, regions):
    with socket_to(server, "/lobby/", ana, regions=regions) as socket:
        assert 'id="listing"' in socket.next("html")
        table = opened(beto, "/play/anyone/")
        listing = socket.next("html", lambda html: "join-table" in hook("action", html))
        assert f"{url(table)}join/" in listing
        assert any("regions" in message for message in socket.received) == regions


def test_the_lobby_says_when_it_is_my_move(server, ana, beto):
    table = seat(ana, beto)
    with socket_to(server, "/lobby/", beto) as socket, Page(server, table, ana) as hers:
        regions = "".join(socket.next("regions"))
        assert {"my-tables", "my-move"} <= set(re.findall(r'\sid="([^"]+)"', regions))
        assert hook("action", regions) == ["resume"]
        hers.do("pass")
        regions = socket.next("regions", lambda each: "my-move" in hook("action", "".join(each)))
        assert url(table) in "".join(regions)


@pytest.mark.parametrize("answer", ["accept", "decline"])
def test_a_kept_place_brings_the_call_and_its_buttons_answer_it(server, ana, beto, answer):
    table = opened(ana, "/play/match/")
    with socket_to(server, "/place/", ana) as socket:
        assert hook("action", socket.next("html")) == ["kept-place"]
        assert opened(beto, "/play/match/").id == table.id
        with Page(server, table, beto) as his:
            call = socket.next("html", lambda html: answer in hook("action", html))
            assert f"{url(table)}{answer}/" in call
            assert his.status == "waiting"
            ana.client.post(f"{url(table)}{answer}/")
            if answer == "accept":
                his.until(lambda: his.status != "waiting")
            socket.next("html", lambda html: answer not in hook("action", html))
    table = load(pk=table.id)
    expected = (Status.PLAYING, 2) if answer == "accept" else (Status.WAITING, 1)
    assert (table.status, len(table.players)) == expected
