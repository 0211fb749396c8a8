"""The computer at a table: its turn, its faults, and its hints."""

import pytest
from asgiref.sync import async_to_sync

from games.computer import turn as computer
from games.conquian import DECK, HouseRules, deal
from games.tables.snapshot import load
from tests.conquian.positions import RECORDED
from tests.servers import Server
from tests.sockets import Socket, version_of
from tests.tables import fields, new_guest, seat, seat_recorded, url

from .faulty import cheats, overruns, raises

VIEW = deal(DECK, HouseRules(cambio=True)).view(0)


@pytest.mark.parametrize(
    ("thinker", "fault"),
    [(raises, "RuntimeError"), (overruns, "TimeoutError"), (cheats, "ValueError")],
)
def test_a_failed_decision_is_logged_and_a_legal_move_made(monkeypatch, caplog, thinker, fault):
    think = computer._thinkers.think
    if thinker is not overruns:  # however busy the machine, these fail in their own way
        monkeypatch.setattr(computer, "THINKING_SECONDS", 60)
    monkeypatch.setattr(
        computer._thinkers,
        "think",
        lambda _function, *args, **limit: think(thinker, *args, **limit),
    )
    assert async_to_sync(computer.decide)("hard", VIEW) in VIEW.legal_moves()
    assert f"hard computer failed to decide: {fault}" in caplog.text
    assert "holding" not in caplog.text


def test_people_play_on_while_twenty_hard_computers_think(server, ana, beto):
    rules = HouseRules(cambio=True)
    guests = [new_guest() for _ in range(20)]
    tables = [seat(guest, "hard", rules=rules) for guest in guests]
    people = seat_recorded(ana, beto, RECORDED[0])
    sockets = [Socket(server, url(t), g).__enter__() for t, g in zip(tables, guests, strict=True)]
    with Socket(server, url(people), ana) as first, Socket(server, url(people), beto) as second:
        for socket, table in zip(sockets, tables, strict=True):
            socket.send(fields(table, f"give {table.deal.state.hands[0][0]}"))
        first.send(fields(people, "pass"))
        assert "your-move" in second.board(people.revision + 1)
    for socket, table in zip(sockets, tables, strict=True):
        assert "your-move" in socket.board(table.revision + 2)
        socket.__exit__()


def test_the_computer_pauses_even_when_it_has_no_choice(transactional_db, ana):
    table = seat_recorded(ana, "hard", RECORDED[0])
    with Server(MANITA_TEST_PAUSE="0.6") as site, Socket(site, url(table), ana) as socket:
        socket.send(fields(table, "pass"))
        assert version_of(socket.board(table.revision + 1)) == table.revision + 1
        passed_at = load(pk=table.id).active_at
        socket.board(table.revision + 2)
    assert (load(pk=table.id).active_at - passed_at).total_seconds() >= 0.59


def test_a_hint_names_the_move_and_a_reason_and_plays_nothing(server, ana):
    table = seat_recorded(ana, "easy", RECORDED[0], 45)
    with Socket(server, url(table), ana, "es") as socket:
        socket.send({"do": "hint"})
        hint = socket.next("hint")
    assert hint["text"].startswith("Tomar el as de espadas y ganar. ")
    assert "throw" not in hint["move"]
    assert load(pk=table.id) == table
