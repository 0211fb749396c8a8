"""The computer at a table: its turn, its faults, and its hints."""

import asyncio
import random
import threading
from contextlib import ExitStack

import pytest
from asgiref.sync import async_to_sync

from games.bots import choose_move
from games.computer import turn as computer
from games.conquian import DECK, HouseRules, deal
from games.models import Hand
from games.tables.reading import load, moves_of
from tests.games.conquian.positions import RECORDED
from tests.servers import Server
from tests.sockets import Socket, version_of
from tests.tables import fields, new_guest, seat, seat_recorded, url

VIEW = deal(DECK, HouseRules(cambio=True)).view(0)


@pytest.mark.parametrize("answer", [lambda *_: 1 / 0, lambda *_: "pass"])
def test_no_other_level_plays_for_one_that_fails(monkeypatch, answer):
    monkeypatch.setattr(computer, "choose_move", answer)
    with pytest.raises((ZeroDivisionError, ValueError)):
        async_to_sync(computer.decide)("hard", VIEW)


def test_a_long_thought_holds_up_nothing_else(monkeypatch):
    loop_ran = threading.Event()

    def think(level, view, rng):
        assert loop_ran.wait(10), "the thought has the event loop to itself"
        return view.legal_moves()[0]

    async def think_while_others_play():
        asyncio.get_running_loop().call_soon(loop_ran.set)
        return await computer.decide("hard", VIEW)

    monkeypatch.setattr(computer, "choose_move", think)
    assert async_to_sync(think_while_others_play)() == VIEW.legal_moves()[0]


def gifts(level, view):
    return {choose_move(level, view, random.Random(seed)) for seed in range(12)}


def test_twenty_hard_computers_all_play_as_hard_on_a_server_just_started(transactional_db):
    tables, rng, rules = [], random.Random(0), HouseRules(cambio=True)
    while len(tables) < 20:
        deck = rng.sample(DECK, len(DECK))
        dealt = deal(deck, rules)
        view = dealt.play(gift := dealt.legal_moves()[0]).view(1)
        reply = choose_move("hard", view, random.Random(0))
        if reply not in gifts("easy", view) and gifts("hard", view) == {reply}:
            table = seat(guest := new_guest(), "hard", rules=rules, deck=" ".join(map(str, deck)))
            tables.append((table, guest, gift, reply))
    with Server() as site, ExitStack() as stack:
        sockets = [stack.enter_context(Socket(site, url(t), guest)) for t, guest, *_ in tables]
        for socket, (table, _guest, gift, _reply) in zip(sockets, tables, strict=True):
            socket.send(fields(table, str(gift)))
        for socket, (table, _guest, gift, reply) in zip(sockets, tables, strict=True):
            assert "your-move" in socket.board(table.revision + 2)
            assert moves_of(Hand.objects.get(table=table.id)) == [gift, reply]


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
