"""Regions: a page that applies every push has the whole board, and a pass pushes little."""

import json
from random import Random
from statistics import fmean
from unittest.mock import Mock

import pytest

from games.board import seats
from games.conquian import DECK, Act, HouseRules
from games.guests.models import Guest
from games.policies import Kind
from games.tables import joining, lifecycle
from games.tables.reading import load
from games.text import narration
from tests.games.conquian.positions import RECORDED
from tests.life.boards import Board, broadcast_of
from tests.tables import fields, gather, make_move, new_guest, play, seat_recorded, url


def test_a_page_that_applies_every_push_has_the_board_that_a_new_page_gets(site, ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0], 36)
    readers = [(ana, "en"), (beto, "es"), (None, "en"), (None, "en"), (None, "es")]
    pages = [site.connect(url(table), *reader) for reader in readers]
    for player, do in [*RECORDED[0]["moves"][36:], (0, "rematch"), (1, "rematch")]:
        pages[player].send(fields(table, do))
        table = load(pk=table.id)
        for page, (guest, language) in zip(pages, readers, strict=True):
            whole = broadcast_of(table).message_for(guest or Guest(), language, None)[1]
            assert page.board(table.revision) == json.loads(whole)["html"]
    for page in pages:
        assert sum("html" in push for push in page.received) == 3  # opened, ended, dealt


def test_watchers_who_would_see_the_same_share_one_board_and_one_message(ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0])
    friends, strangers = [new_guest(), new_guest()], [new_guest(), new_guest()]
    for friend in friends:
        table = joining.watch(table=table, guest=friend)
    now = broadcast_of(table)
    pushes = [now.message_for(guest, "en", None) for guest in (*friends, *strangers, ana, beto)]
    boards, messages = zip(*pushes, strict=True)
    assert messages[0] is messages[1]
    assert messages[2] is messages[3]
    assert len(set(map(id, boards))) == 4
    assert now.message_for(strangers[0], "es", None)[1] not in messages


@pytest.mark.parametrize(("players", "people"), [(2, 2), (3, 3), (4, 4), (2, 1), (4, 1)])
def test_a_pass_pushes_at_most_3500_bytes_a_page_on_average(db, players, people):
    rng, guests, sizes = Random(players), [new_guest() for _ in range(people)], []
    rules = HouseRules(hand_size=10 if players == 2 else 8, players=players)
    while len(sizes) < 100:
        kind = Kind.PRIVATE if people > 1 else Kind.COMPUTER
        table = lifecycle.open_table(host=guests[0], kind=kind, rules=rules)
        for guest in guests[1:]:
            table = joining.sit(table=table, guest=guest)
        if people < players:
            table = joining.seat_computer(table=table, level="hard")
        boards = {guest: broadcast_of(table).message_for(guest, "es", None)[0] for guest in guests}
        while table.mover:
            moves = table.hand.state.legal_moves()
            move = rng.choice([move for move in moves if move.act is Act.TAKE] or moves)
            table = make_move(table, move)
            now = broadcast_of(table)
            for guest, before in boards.items():
                boards[guest], message = now.message_for(guest, "es", before)  # the longer language
                assert json.loads(message)["version"] == table.revision
                sizes += [len(message.encode())] * (move.act is Act.PASS)
    assert fmean(sizes) <= 3500


@pytest.mark.parametrize("seed", range(4))
def test_under_any_rules_the_pushes_add_up_to_the_whole_board(db, seed):
    """tests/life checks the same while people come, go and are renamed."""
    rng, players = Random(seed), 2 + seed % 3
    rules = HouseRules(8, players=players, cambio=seed % 2 == 0, card_shark=seed % 4 < 2)
    guests = [new_guest(helps=rng.random() < 0.5) for _ in range(players)]
    table = gather(*guests, rules=rules, deck=" ".join(map(str, rng.sample(DECK, len(DECK)))))
    boards = [Board(broadcast_of(table), guest) for guest in (*guests, new_guest())]
    while table.mover:
        moves = table.hand.state.legal_moves()
        act = rng.choice(sorted({move.act for move in moves}))
        table = make_move(table, rng.choice([move for move in moves if move.act is act]))
        now = broadcast_of(table)
        earlier, boards = boards, [Board(now, board.guest) for board in boards]
        for board, before in zip(boards, earlier, strict=True):
            board.check_pushed_since(before, now)


def test_a_pass_tells_one_line_of_the_log_and_works_out_no_seat(ana, beto, monkeypatch):
    table = seat_recorded(ana, beto, RECORDED[0], 8)
    before, _message = broadcast_of(table).message_for(ana, "en", None)
    for module, name in ((seats, "work_out"), (narration, "tell")):
        monkeypatch.setattr(module, name, Mock(wraps=getattr(module, name)))
    broadcast_of(play(table, "pass")).message_for(ana, "en", before)
    assert (seats.work_out.call_count, narration.tell.call_count) == (0, 1)
