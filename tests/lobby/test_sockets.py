"""What the home page's socket and a kept place's send, as docs/table.md and pages.md give it."""

import re

import pytest

from games.tables.models import Stage
from games.tables.reading import load
from tests.hooks import hook
from tests.tables import act, seat, url

from .steps import find_match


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
