"""The messages that docs/table.md promises to any client of the table's socket."""

import pytest

from games.conquian import HouseRules, parse_move
from games.tables.reading import load
from tests.games.tables.hands import DRAWN
from tests.hooks import hook
from tests.lobby.steps import host, invitation
from tests.sockets import version_of
from tests.tables import fields, gather, seat, stacked, url

# The leader wins on the first card.
DECK = stacked("1o 2o 3o 4o 1c 2c 3c 1e 2e 3e", stock="5o")
WIN = "take 1o-2o-3o-4o-5o 1c-2c-3c 1e-2e-3e"


def statuses(*pages):
    return [hook("status", page.shown())[0] for page in pages]


def test_a_hand_ends_with_a_whole_board_and_a_rematch_deals_the_next(site, ana, beto):
    table = seat(ana, beto, deck=DECK)
    hers, his = site.connect(url(table), ana), site.connect(url(table), beto)
    assert statuses(hers, his) == ["your-move", "their-move"]
    hers.send({**fields(table, WIN), "receipt": "1"})
    table = load(pk=table.id)
    assert hers.next("receipt") == table.revision == version_of(his.shown())
    assert set(his.received[-1]) == {"version", "html"}
    assert statuses(hers, his) == ["over", "over"]
    assert {"rematch", "replay"} <= set(hook("action", his.html))
    assert hook("seal-text", his.html)[0].endswith(DECK)

    for page in (hers, his):
        page.send(fields(table, "rematch"))
    assert statuses(hers, his) == ["their-move", "your-move"]


def test_a_move_is_pushed_as_facts_and_regions_and_a_pass_ahead_follows_it(site, ana, beto, caro):
    table = gather(ana, beto, caro, target=3, deck=DRAWN)
    pages = first, second, third = [site.connect(url(table), each) for each in (ana, beto, caro)]
    assert "pass-ahead" in hook("action", second.shown())
    second.send(fields(table, "pass-ahead"))
    first.send(fields(table, "pass"))
    assert statuses(*pages) == ["their-move", "their-move", "your-move"]
    assert set(third.received[-1]) == {"version", "facts", "regions"}
    assert (sorted(hook("seat", third.html)), hook("pot", third.html)) == (["0", "1", "2"], ["1"])


def test_a_move_sent_twice_has_one_receipt_and_one_refusal(site, ana, beto):
    table = seat(ana, beto, moves=["pass"])
    page = site.connect(url(table), beto)
    site.send_at_once([(page, {**fields(table, "pass"), "receipt": "1"})] * 2)
    page.next("refusal")
    page.shown()
    assert sum("receipt" in message for message in page.received) == 1
    assert load(pk=table.id).hand.turn.number == 2


def test_a_hint_names_a_move_and_a_reason_and_plays_nothing(site, ana):
    table = seat(ana, "easy", deck=DECK)
    page = site.connect(url(table), ana, "es")
    page.send({"do": "hint"})
    hint = page.next("hint")
    assert (parse_move(hint["move"]), hint["version"]) == (parse_move(WIN), table.revision)
    assert hint["text"].startswith("Tomar el 5 de oros y ganar. ")
    assert load(pk=table.id) == table


@pytest.mark.parametrize("path", ["/t/{}/", "/lobby/", "/place/"])
def test_beats_keep_coming_and_sending_one_back_is_not_refused(site, ana, beto, path):
    page = site.connect(path.format(seat(ana, beto).slug), ana)
    for _ in range(3):
        before = page.beats
        site.wait(5)  # a page gives up on a line that is silent for longer
        assert page.beats > before
    page.shown()
    page.send({"do": "sync"})
    assert page.next("html")
    assert not any("refusal" in message for message in page.received)


def test_a_waiting_room_shows_the_hand_once_a_friend_sits_down(site, ana, beto):
    table = host(ana)
    page = site.connect(url(table), ana)
    assert statuses(page) == ["waiting"]
    beto.client.post(invitation(table)[1])
    assert len(hook("card", page.shown())) == HouseRules().hand_size + 1
