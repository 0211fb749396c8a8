"""Hidden cards never leave the server."""

import random
import re
from dataclasses import replace

import pytest

from games.board.drawing import render_table
from games.conquian import HouseRules
from games.tables import joining
from games.tables.models import HandRow
from games.tables.reading import load
from tests.games.conquian.positions import RECORDED, random_hand, rearranged
from tests.sockets import cards_in
from tests.tables import act, fields, gather, new_guest, seat, seat_recorded, stacked, url


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("opponent", ["a person", "hard"])
def test_a_board_is_the_same_wherever_the_hidden_cards_lie(ana, opponent, players):
    others = [new_guest() if opponent == "a person" else opponent for _ in range(players - 1)]
    table, rng = gather(ana, *others, target=3), random.Random(0)
    table = joining.watch(table=table, guest=(watcher := new_guest()))
    seated = [(guest, n) for n, guest in enumerate([ana, *others]) if guest != "hard"]
    for seed in range(4) if opponent == "hard" else range(4, 8):
        deck, steps = random_hand(seed, players)
        for stop in range(seed % 4, len(steps) - 1, 6):
            state, moves = steps[stop][0], [move for _state, move in steps[:stop]]
            for guest, player in (*seated, (watcher, None)):
                twin = rearranged(deck, moves, state.view(player), rng)
                tables = (replace(table, hand=replace(table.hand, state=s)) for s in (state, twin))
                # Every push is a part of the whole board.
                assert len({render_table(each, guest, {}) for each in tables}) == 1


def test_a_gift_chosen_ahead_shows_to_nobody_else(ana, beto, caro):
    table = gather(ana, beto, caro, rules=HouseRules(8, cambio=True, players=3))
    gifts = (act(caro, table, f"give {card}") for card in table.hand.state.hands[2])
    assert len({render_table(replace(each, revision=0), ana, {}) for each in gifts}) == 1


def test_pages_and_refusals_are_the_same_too(ana, beto):
    mine = "1o 2o 5c 7c 10e 11e 12e 3b 4b 6b"
    table, pages = seat(ana, beto), set()
    for theirs in ("4o 5o 6o", "1c 2c 3c"):
        HandRow.objects.update(deck=stacked(mine, theirs, "3o"))
        page = ""
        for move in ("take 1o-2o-3o-4o throw 5c", "take 1o-2o-3o throw 1c", "swap 4o"):
            response = ana.client.post(url(table), fields(table, move))
            assert response.status_code == 409
            page += response.text
        # Without the seal and the forms' tokens.
        pages.add(re.sub(r'\b\w{64}\b|"(once|key)" value=".*?"', "", page))
    assert len(pages) == 1


def test_someone_with_my_address_and_my_name_only_watches(ana, beto):
    table = seat(ana, beto, rules=HouseRules(card_shark=True), moves=["peek"])
    top, double = str(table.hand.state.stock[0]), new_guest(alias=ana.alias)
    assert top in cards_in(ana.client.get(url(table)).text)
    assert top not in cards_in(beto.client.get(url(table)).text)

    page = double.client.get(url(table)).text
    assert cards_in(page) == {str(table.hand.state.centre)}
    for secret in ("data-code", "data-seal-text", table.hand.slug, ana.token, ana.pk):
        assert secret not in page
    assert double.client.post(url(table), fields(table, "pass")).status_code == 403
    assert load(pk=table.id) == table


def test_the_dead_cards_and_the_long_log_are_only_for_practice(ana, beto):
    people, practice = (seat_recorded(ana, other, RECORDED[0], 42) for other in (beto, "easy"))
    dead = {str(card) for card in people.hand.state.dead}
    assert dead <= cards_in(render_table(practice, ana, {}))
    assert not dead & cards_in(render_table(people, ana, {}))
    assert render_table(people, ana, {}).count("<li>") == 4


def test_both_hands_show_once_the_hand_is_over(ana, beto):
    table = seat(ana, beto)
    ana.client.post(url(table), fields(table, "resign"))
    held = {str(card) for hand in table.hand.state.hands for card in hand}
    for guest in (ana, beto, new_guest()):
        assert held <= cards_in(guest.client.get(url(table)).text)
