"""The baseline must never change, or no two measurements could be compared."""

from random import Random

import pytest

from games.bots import greedy
from games.conquian import Act, HouseRules, Phase, parse_card, parse_move
from tests.games.conquian.positions import cards, layout

from .positions import after, decisions, position


def move_in(state, *moves):
    return greedy.play(after(state, *moves), Random(0))


@pytest.mark.parametrize(
    ("card", "hand", "table", "gone", "points"),
    [
        ("5o", "5o 12b", "", "", 0),
        ("5o", "5o", "2o-3o-4o", "", 10),
        ("5o", "5o 6o", "", "", 6),  # 4-5-6 and 5-6-7
        ("5o", "5o 6o", "", "7o", 3),
        ("5o", "5o 5c", "", "", 6),
        ("7o", "7o 11o", "", "", 3),  # the sota follows the 7
        ("1o", "1o 2o 3o", "", "", 10),
        ("5o", "5o 5c 5e", "2o-3o-4o", "", 26),
    ],
)
def test_promise(card, hand, table, gone, points):
    assert greedy.promise(parse_card(card), cards(hand), layout(table), cards(gone)) == points


def test_it_lays_all_it_can_and_breaks_ties_by_suit_then_number():
    state = position("1o 2o 5c 5e 5b 12c 7c 1b 10e 11e", "3o")
    assert move_in(state) == parse_move("take 1o-2o-3o 5c-5e-5b throw 7c")


@pytest.mark.parametrize("where", ["dead", "theirs"])
def test_a_pair_is_worthless_once_its_card_is_gone(where):
    hand, table = "1c 2c 1b 2b", "5o-6o-7o 10e-11e-12e"
    assert move_in(position(hand, "4o", table=table, dead="1o 1e 2o 2e")).card == parse_card("1c")
    gone = {"dead": "1o 1e 2o 2e"}
    gone[where] = gone.get(where, "") + " 3b-4b-5b"
    assert move_in(position(hand, "4o", table=table, **gone)).card == parse_card("1b")


def test_it_takes_even_a_card_that_ruins_its_hand():
    state = position("12c 12b", "5o", table="1o-2o-3o-4o 2e-3e-4e-5e")
    assert move_in(state).act is Act.TAKE


def test_it_always_forces():
    state = position("12c 12b", "5o", table="1o-2o-3o-4o 2e-3e-4e-5e")
    assert move_in(state, "pass").act is Act.FORCE


def test_it_gives_its_card_of_least_promise():
    state = position("1o 2o 5c 5e 5b 12b 7c 6c 10e 11e", "3b", phase=Phase.CAMBIO)
    assert move_in(state._replace(centre=None)) == parse_move("give 12b")


def test_it_never_cheats():
    rules = HouseRules(card_shark=True)
    acts = {move.act for seed in range(5) for _, move in decisions(greedy.play, seed, rules)}
    assert acts == {Act.PASS, Act.TAKE}
