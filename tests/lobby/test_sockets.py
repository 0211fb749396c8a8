"""What the lobby's feeds send, on a socket of their own and as asides on another page's."""

import re

import pytest
from django.utils import timezone

from games.tables import presence
from games.tables.models import Stage
from games.tables.reading import load
from tests.hooks import hook
from tests.tables import act, fields, seat, url

from .steps import find_match
from .tournaments.club import Club


def test_the_lobby_says_when_it_is_my_move(site, ana, beto):
    table = seat(ana, beto)
    socket = site.connect("/lobby/", beto)
    regions = "".join(socket.next("regions"))
    assert {"my-tables", "my-move"} <= set(re.findall(r'\sid="([^"]+)"', regions))
    assert hook("action", regions) == ["resume"]
    act(ana, table, "pass")
    regions = socket.next("regions", lambda each: "my-move" in hook("action", "".join(each)))
    assert url(table) in "".join(regions)


@pytest.mark.parametrize(
    ("answer", "outcome"), [("accept", (Stage.PLAYING, 2)), ("decline", (Stage.FILLING, 1))]
)
def test_a_kept_place_brings_the_call_and_its_buttons_answer_it(site, ana, beto, answer, outcome):
    table = find_match(ana)
    socket = site.connect("/place/", ana)
    assert hook("action", socket.next("html")) == ["kept-place"]
    site.wait(20)
    assert find_match(beto).id == table.id
    assert hook("status", site.connect(url(table), beto).board()) == ["waiting"]
    call = socket.next("html", lambda html: answer in hook("action", html))
    assert f"{url(table)}{answer}/" in call
    ana.client.post(f"{url(table)}{answer}/")
    socket.next("html", lambda html: answer not in hook("action", html))
    table = load(pk=table.id)
    assert (table.stage, len(table.players)) == outcome


def test_one_socket_carries_a_table_a_kept_seat_and_a_tournament(site, beto):
    club = Club(3)
    ana = club.people[0]
    queue, table = find_match(ana), seat(ana, "easy")
    asides = f"&place&strip={club.row.slug}&table={table.slug}"
    socket = site.connect(url(table), ana, query=asides)
    assert hook("status", socket.board()) == ["your-move"]
    assert hook("action", socket.next("place")) == ["kept-place"]
    assert "has not begun" in socket.next("strip")

    site.wait(70)
    assert not presence.gone(queue)
    find_match(beto)
    socket.next("place", lambda html: "accept" in hook("action", html))
    club.start()
    socket.next("strip", lambda html: "about to begin" in html)  # it is not one of its tables
    socket.send(fields(table, "pass"))
    socket.board(table.revision + 1)
    socket.send({"do": "sync"})
    socket.next("html"), socket.next("place"), socket.next("strip")


def test_the_strip_at_a_tournaments_table_counts_as_being_there_until_the_page_is_hidden(site):
    club = Club(4).start()
    table = club.tables()[0]
    ana = club.at(table)[0]
    socket = site.connect(url(table), ana, query=f"&strip={club.row.slug}&table={table.slug}")
    assert hook("here", socket.next("strip")) == [url(table)]
    entry = club.row.entrants.filter(guest=ana)
    site.wait(40)
    assert entry.get().present_until > timezone.now()
    socket.send({"do": "away"})
    site.wait(10)
    assert entry.get().present_until < timezone.now()


def test_the_strip_still_has_an_address_of_its_own(site):
    club = Club(3)
    socket = site.connect(club.path, club.people[0], query="&page=strip")
    assert "has not begun" in socket.next("regions")[0]
