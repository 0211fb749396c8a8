"""The computer at a table: its turn, and its faults."""

import asyncio
import random
import threading

import pytest
from asgiref.sync import async_to_sync

from games.bots import choose_move
from games.bots.hard import Brain
from games.computer import turn as computer
from games.conquian import DECK, HouseRules, deal
from games.tables.models import HandRow
from games.tables.reading import moves_of
from tests.games.conquian.positions import RECORDED
from tests.sockets import version_of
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


def test_hard_computers_that_all_begin_to_think_at_once_all_play_as_hard(site):
    tables, rng, rules = [], random.Random(0), HouseRules(cambio=True)
    while len(tables) < 6:
        deck = rng.sample(DECK, len(DECK))
        dealt = deal(deck, rules)
        view = dealt.play(gift := dealt.legal_moves()[0]).view(1)
        reply = choose_move("hard", view, random.Random(0))
        if reply not in gifts("easy", view) and gifts("hard", view) == {reply}:
            table = seat(guest := new_guest(), "hard", rules=rules, deck=" ".join(map(str, deck)))
            tables.append((table, guest, gift, reply))
    Brain.shipped.cache_clear()  # as on a server that has just started
    site.send_at_once(
        [
            (site.connect(url(table), guest), fields(table, str(gift)))
            for table, guest, gift, _ in tables
        ]
    )
    for table, _guest, gift, reply in tables:
        assert moves_of(HandRow.objects.get(table=table.id)) == [gift, reply]


def test_the_computer_pauses_even_when_it_has_no_choice(site, ana, settings):
    settings.COMPUTER_PAUSE = 0.9
    table = seat_recorded(ana, "hard", RECORDED[0])
    socket = site.connect(url(table), ana)
    socket.send(fields(table, "pass"))
    site.wait(0.85)
    assert version_of(socket.shown()) == table.revision + 1
    site.wait(0.1)
    assert version_of(socket.shown()) == table.revision + 2
