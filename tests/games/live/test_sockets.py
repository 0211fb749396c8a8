"""The table's socket: pushes, and every kind of bad input."""

import pytest

from games.policies import Kind
from games.tables.reading import load
from tests.sockets import cards_in, version_of
from tests.tables import fields, play, seat, stacked, url


def test_each_seat_is_pushed_its_own_hand_in_its_own_language(site, ana, beto):
    table = seat(ana, beto)
    with (
        site.connect(url(table), ana) as first,
        site.connect(url(table), beto, "es") as second,
        site.connect(url(table)) as watcher,
    ):
        first.send(fields(table, "pass"))
        boards = [socket.board(table.revision + 1) for socket in (first, second, watcher)]
    state = table.hand.state
    for board, hand in zip(boards, (*state.hands, ()), strict=True):
        assert cards_in(board) == {str(card) for card in (*hand, state.centre)}
    assert "You passed" in boards[0]
    assert "La Sirena Alegre pasó" in boards[1]


def test_bad_input_is_refused_and_disturbs_nobody(site, ana, beto):
    table = seat(ana, beto, deck=stacked("1o 2o", stock="12b"))
    good = fields(table, "pass")
    bad = [
        ("not json", "could not read"),
        (b"\xff\x00", "could not read"),
        ("[" * 1000, "could not read"),
        ("[]", "could not read"),
        ({"do": "pass"}, "could not read"),
        ({**good, "number": 0}, "could not read"),
        ({**good, "number": "one"}, "could not read"),
        ({**good, "do": "take 8o-9o-10o"}, "could not read"),
        ({**good, "do": "say anything I like"}, "could not read"),
        ({**good, "do": "pass " * 2000}, "too long"),
        ({**good, "number": "9" * 30}, "moved on"),
        ({**good, "hand": "2"}, "moved on"),
        ({**good, "do": "take 1o-2o-12b throw 1o"}, "Each meld must be"),
        ({**good, "do": "peek"}, "does not play card shark"),
        ({**good, "do": "hint"}, "only for hands against the computer"),
    ]
    with (
        site.connect(url(table), ana) as mover,
        site.connect(url(table), beto, "es") as other,
        site.connect(url(table)) as watcher,
    ):
        for message, words in bad:
            mover.send(message)
            assert words in mover.next("refusal")
        other.send(good)
        assert other.next("refusal") == "No es tu turno."
        for do in ("pass", "resign", "rematch", "say hello", "hint"):
            watcher.send({**good, "do": do})
            assert "watching" in watcher.next("refusal")
        assert load(pk=table.id) == table

        mover.send(good)
        assert version_of(other.board(table.revision + 1)) == table.revision + 1
        assert sum("refusal" in message for message in other.received) == 1


def test_a_stale_move_gets_the_current_table_back(site, ana, beto, lost_messages):
    table = seat(ana, beto, deck=stacked("", stock="1o 5c"))
    with site.connect(url(table), ana) as socket:
        now = play(table, "pass", "pass", "pass")
        socket.send(fields(table, "pass"))
        assert "moved on" in socket.next("refusal")
        assert socket.received[-2]["version"] == now.revision
    assert load(pk=table.id) == now


def test_the_heartbeat_repairs_news_that_never_came(site, ana, beto, lost_messages):
    table = seat(ana, beto)
    with site.connect(url(table), beto) as socket:
        socket.board()
        play(table, "pass")
        assert 'data-status="your-move"' in socket.board(table.revision + 1)


@pytest.mark.parametrize("origin", ["http://other.test", "http://testserver:1", "null", None])
def test_a_socket_from_another_origin_is_refused(site, ana, beto, origin):
    socket = site.connect(url(seat(ana, beto)), ana, origin=origin)
    assert (socket.until_closed(), socket.beats) == ([], 0)


def test_a_socket_to_no_table_is_closed_with_the_documented_code(site):
    socket = site.connect("/t/nowhere/")
    assert (socket.until_closed(), socket.closed_with) == ([], 4004)


def test_the_computer_moves_once_however_many_tabs_are_open(site, ana):
    table = seat(ana, "medium", deck=stacked("1o 3c 5e 7b 11o 12c 2e 4b 6o 10c", stock="12e"))
    with site.connect(url(table), ana) as first, site.connect(url(table), ana) as second:
        second.board()
        first.send(fields(table, "pass"))
        second.board(where=lambda html: "your-move" in html and version_of(html) > table.revision)
    after = load(pk=table.id)
    assert after.mover.guest_id == ana.pk
    assert after.revision - table.revision == after.hand.state.moves_played >= 2


def test_a_rename_between_hands_reaches_the_other_page(site, ana, beto):
    table = seat(ana, beto)
    ana.client.post(url(table), fields(table, "resign"))
    with site.connect(url(table), beto) as socket:
        socket.board()
        ana.client.post("/name/", {"name": "<i>Ñoña"})
        assert "<i>" not in socket.board(where=lambda html: "&lt;i&gt;Ñoña" in html)


def test_a_rematch_offered_to_a_stranger_who_leaves_offers_another_game(site, ana, beto):
    table = seat(ana, beto, kind=Kind.LISTED)
    with site.connect(url(table), ana) as socket:
        with site.connect(url(table), beto) as other:
            other.board()
            socket.send(fields(table, "resign"))
            socket.send(fields(table, "rematch"))
            assert 'data-action="withdraw"' in socket.board(table.revision + 2)
        assert 'data-action="find-match"' in socket.board(where=lambda html: "away" in html)
