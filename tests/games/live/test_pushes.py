"""Regions: a page that applies every push has the whole board, and a pass pushes little."""

import json
import re
from contextlib import ExitStack
from random import Random
from statistics import fmean

import pytest
from django.utils import timezone

from games.conquian import Act, HouseRules
from games.live.broadcast import Broadcast
from games.live.dispatch import make_move
from games.models import Kind
from games.tables import lifecycle, presence, seating
from games.tables.moment import moment_at
from games.tables.reading import load
from tests.games.conquian.positions import RECORDED
from tests.sockets import Socket
from tests.tables import fields, new_guest, seat_recorded, url

TAG = re.compile(r"<(/?)(\w+)[^>]*>")


def patched(board, push):
    """The board after a push, as the page's script makes it."""
    if "html" in push:
        return push["html"]
    facts = "".join(f' data-{name}="{value}"' for name, value in push["facts"].items())
    board = re.sub(r'( data-[-\w]+="[^"]*")+', facts, board, count=1)
    for region in push["regions"]:
        name, id_ = re.match(r'<(\w+)[^>]*? id="([^"]+)"', region).groups()
        start, depth = board.rindex("<", 0, board.index(f' id="{id_}"')), 0
        for tag in TAG.finditer(board, start):
            depth += (tag[2] == name) * (-1 if tag[1] else 1)
            if not depth:
                break
        board = board[:start] + region + board[tag.end() :]
    return board


class Page:
    def __init__(self, socket):
        self.socket, self.board, self.applied = socket, "", 0

    def at(self, version):
        self.socket.next("version", lambda pushed: pushed >= version)
        for push in self.socket.received[self.applied :]:
            self.board = patched(self.board, push)
        self.applied = len(self.socket.received)
        return self.board


def test_a_patched_board_is_the_whole_board_that_other_clients_get(server, ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0])
    readers = [(ana, "en"), (beto, "es"), (None, "en"), (None, "en"), (None, "es")]
    with ExitStack() as stack:

        def page(guest, language):
            return Page(stack.enter_context(Socket(server, url(table), guest, language)))

        whole, patching = [], []
        for guest, language in readers:
            whole.append(page(guest, language))
            patching.append(page(guest, f"{language}&regions"))
        for each in (*whole, *patching):
            each.at(0)
        for player, do in [*RECORDED[0]["moves"], (0, "rematch"), (1, "rematch")]:
            table = load(pk=table.id)
            patching[player].socket.send(fields(table, do))
            for one, other in zip(whole, patching, strict=True):
                assert other.at(table.revision + 1) == one.at(table.revision + 1)
    assert all("html" in push for each in whole for push in each.socket.received)
    for each in patching:
        assert sum("html" in push for push in each.socket.received) == 3  # opened, ended, dealt


def showing(table):
    return Broadcast(table, moment_at(table, presence.at(table.id), timezone.now()))


def test_watchers_who_would_see_the_same_share_one_board_and_one_message(ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0])
    friends, strangers = [new_guest(), new_guest()], [new_guest(), new_guest()]
    for friend in friends:
        table = seating.watch(table=table, guest=friend)
    now = showing(table)
    pushes = [now.push(guest, "en", None) for guest in (*friends, *strangers, ana, beto)]
    boards, messages = zip(*pushes, strict=True)
    assert messages[0] is messages[1]
    assert messages[2] is messages[3]
    assert len(set(map(id, boards))) == 4
    assert now.push(strangers[0], "es", None)[1] not in messages


@pytest.mark.parametrize(("players", "people"), [(2, 2), (3, 3), (4, 4), (2, 1), (4, 1)])
def test_a_pass_pushes_at_most_3500_bytes_a_page_on_average(db, players, people):
    rng, guests, sizes = Random(players), [new_guest() for _ in range(people)], []
    rules = HouseRules(hand_size=10 if players == 2 else 8, players=players)
    while len(sizes) < 100:
        table = lifecycle.open_table(host=guests[0], kind=Kind.PRIVATE, rules=rules)
        for guest in guests[1:]:
            table = seating.sit(table=table, guest=guest)
        if people < players:
            table = seating.seat_computer(table=table, level="hard")
        boards = {guest: showing(table).push(guest, "es", None)[0] for guest in guests}
        while table.mover:
            moves = table.deal.state.legal_moves()
            move = rng.choice([move for move in moves if move.act is Act.TAKE] or moves)
            table = make_move(
                table=table, guest_id=table.mover.guest_id, turn=table.deal.turn, move=move
            )
            now = showing(table)
            for guest, before in boards.items():
                boards[guest], message = now.push(guest, "es", before)  # the longer language
                assert json.loads(message)["version"] == table.revision
                sizes += [len(message.encode())] * (move.act is Act.PASS)
    assert fmean(sizes) <= 3500
