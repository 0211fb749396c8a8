"""The line that tells all that has happened since the reader last acted."""

import html
import re

import pytest

from games.board.drawing import render_table
from games.conquian import Act, HouseRules
from games.text import narration
from games.text.cards import card_name
from tests.games.conquian.positions import random_hand
from tests.tables import gather, new_guest, play, seat, stacked, url

NAMES = ("Ana", "Beto", "Caro", "Dani")


def line(table, guest):
    said = re.search(r'<p id="said">(.*?)</p>', render_table(table, guest, {}))[1]
    return " ".join(html.unescape(re.sub("<[^>]*>", "", said)).split())


def test_i_am_told_that_i_was_let_off_and_what_the_other_took(ana, beto):
    deck = stacked("1o 2o 12b 5c", "4c 4e 11b", "3o 7c 4o 4b")
    moves = ["take 1o-2o-3o throw 5c", "pass", "pass", "pass", "pass", "allow"]
    table = seat(ana, beto, deck=deck, moves=moves)
    assert line(table, ana) == f"You were let off the 4 of oros. {beto.alias} is to move."
    assert line(play(table, "take 4o-4c-4e throw 11b"), ana) == (
        "You were let off the 4 of oros. "
        f"{beto.alias} took the 4 of oros and threw the caballo of bastos. Take it or pass."
    )


def test_at_a_larger_table_a_pass_promises_no_turn_that_is_anothers(ana, beto, caro):
    table = gather(ana, beto, caro, rules=HouseRules(8, players=3), moves=["pass"])
    assert ">Pass<" in render_table(table, beto, {})
    assert ">Pass<" in render_table(play(table, "pass"), caro, {})  # it is not she who turns


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_take_and_force_since_my_last_move_is_told_of_the_right_player(players):
    told = 0
    for seed in range(15):
        last_moved = [0] * players
        for state, _move in random_hand(seed, players)[1][:-1]:
            me = state.mover
            news = narration.catch_up(state.view(me), NAMES)
            since = [event for event in state.history if event.move > last_moved[me]]
            for act, verb in ((Act.TAKE, "took"), (Act.FORCE, "forced")):
                deeds = [
                    f"{NAMES[e.player]} {verb} {card_name(e.card)}" for e in since if e.act is act
                ]
                assert all(deed in news for deed in deeds)
                assert len(re.findall(rf"(?<!You) {verb} ", news)) == len(deeds)
                told += len(deeds)
            last_moved[me] = state.moves_played + 1
    assert told > 50


@pytest.mark.parametrize("players", [2, 3])
def test_the_card_from_the_cambio_is_marked_until_my_first_move(db, players):
    people = [new_guest() for _ in range(players)]
    table = gather(*people, rules=HouseRules(8, cambio=True, players=players))
    gifts = [str(hand[0]) for hand in table.hand.state.hands]
    table = play(table, *(f"give {card}" for card in gifts))
    for moved in range(players + 1):
        for player, guest in enumerate(people):
            page = guest.client.get(url(table)).text
            marked = re.findall(r'class="card new" data-card="(\w+)"[^>]*New"', page)
            assert marked == ([gifts[player - 1]] if player >= moved else [])
        table = play(table, "pass")
