"""Worked cases of the rules, and hands recorded by a separate implementation."""

from pathlib import Path

import pytest

from games.conquian import (
    DECK,
    Act,
    HouseRules,
    IllegalMove,
    NotationError,
    Phase,
    Rule,
    deal,
    parse_card,
    parse_move,
)

from .positions import RECORDED, RECORDED_WITH_MORE, cards, layout, play, position

SHARK = HouseRules(card_shark=True)


def broken_rule(state, move):
    with pytest.raises(IllegalMove) as error:
        play(state, move)
    return error.value.rule


@pytest.mark.parametrize(
    ("table", "hand", "centre", "move", "forceable"),
    [
        ("6e-7e-10e", "10o 10c 12b", "5e", "take 5e-6e-7e 10o-10c-10e throw 12b", True),
        ("6o-6c-6e-6b", "4c 12b", "5c", "take 4c-5c-6c 6o-6e-6b throw 12b", False),
        (
            "1o-2o-3o-4o 2e-3e-4e-5e",
            "12c 12b",
            "5o",
            "take 1o-2o-3o-4o-5o 2e-3e-4e-5e throw 12c",
            True,
        ),
        (
            "7e-10e-11e-12e 6b-7b-10b-11b",
            "3c 4c",
            "5b",
            "take 7e-10e-11e-12e 5b-6b-7b-10b-11b throw 3c",
            True,
        ),
        (
            "1e-2e-3e-4e-5e-6e-7e",
            "4o 12b 11c",
            "4c",
            "take 1e-2e-3e 5e-6e-7e 4o-4c-4e throw 12b",
            False,
        ),
        (
            "1e-2e-3e-4e-5e-6e-7e-10e",
            "4o 12b",
            "11e",
            "take 1e-2e-3e-4e 5e-6e-7e-10e-11e throw 4o",
            False,
        ),
        (
            "1o-2o-3o 5c-5e-5b 10b-11b-12b",
            "7c",
            "4o",
            "take 1o-2o-3o-4o 5c-5e-5b 10b-11b-12b throw 7c",
            True,
        ),
        ("5o-5c-5e 6b-7b-10b", "1c", "5b", "take 5o-5c-5e-5b 6b-7b-10b throw 1c", True),
        ("5o-5c-5e 6b-7b-10b", "1c", "5b", "take 5o-5c-5e 5b-6b-7b-10b throw 1c", True),
    ],
)
def test_legal_takes(table, hand, centre, move, forceable):
    state = position(table, hand, centre)
    after = play(state, move)
    assert (after.phase, after.to_move, after.winner) == (Phase.OFFERED, 1, None)
    assert after.centre == parse_card(move.split()[-1])
    assert (play(state, "pass").phase is Phase.REFUSED) == forceable
    if forceable:
        forced = play(state, "pass", "force")
        assert broken_rule(forced, "pass") is Rule.MUST_TAKE
        assert play(forced, move).tables == after.tables


@pytest.mark.parametrize(
    ("table", "hand", "centre"),
    [
        ("6o-6c-6e", "4c 12b", "5c"),
        ("1e-2e-3e-4e-5e 6e-7e-10e-11e-12e", "", "5o"),
        ("", "1o 2o 3o 7b", "12o"),
        ("", "1o 11o 7b", "12o"),
    ],
)
def test_cards_that_cannot_be_taken(table, hand, centre):
    assert position(table, hand, centre).legal_moves() == [parse_move("pass")]


def test_the_eleventh_card_wins():
    state = position("1o-2o-3o-4o 2e-3e-4e-5e", "12c 12b", "12o")
    won = play(state, "take 1o-2o-3o-4o 2e-3e-4e-5e 12o-12c-12b")
    assert (won.winner, won.to_move) == (0, None)
    assert broken_rule(won, "pass") is Rule.OVER


def test_an_empty_hand_can_win_by_regrouping():
    state = position("1o-1c-1e-1b 2o-2c-2e-2b", "", "3o", HouseRules(8))
    assert state.view(0).layouts() == [layout("1o-2o-3o 1c-1e-1b 2c-2e-2b")]
    assert play(state, "take 1o-2o-3o 1c-1e-1b 2c-2e-2b").winner == 0


def test_an_empty_hand_cannot_be_forced():
    state = position("1o-2o-3o-4o 2e-3e-4e-5e", "", "5o", HouseRules(8))
    assert play(state, "pass").phase is Phase.OFFERED


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("take 3o-4o-5o-6o-7o throw 3o", Rule.THROW_FROM_HAND),
        ("take 3o-4o-5o-6o-7o throw 7o", Rule.THROW_FROM_HAND),
        ("take 3o-4o-5o-6o-7o", Rule.MUST_THROW),
        ("take 3o-4o-5o-6o throw 1b", Rule.USE_THE_CENTRE),
        ("take 5o-6o-7o throw 1b", Rule.KEEP_THE_TABLE),
        ("take 3o-4o-5o 5o-6o-7o throw 1b", Rule.ONE_MELD_EACH),
        ("take 3o-4o-5o 6o-7o throw 1b", Rule.NOT_A_MELD),
        ("take 2o-3o-4o-5o-6o-7o throw 1b", Rule.OWN_CARDS),
        ("force", Rule.TAKE_OR_PASS),
        ("peek", Rule.NO_CARD_SHARK),
    ],
)
def test_an_illegal_move_names_its_rule(move, rule):
    assert broken_rule(position("3o-4o-5o-6o", "1b 12c", "7o"), move) is rule


def test_nine_in_a_row_is_not_one_run():
    state = position("1e-2e-3e-4e-5e-6e-7e-10e", "4o 12b", "11e")
    assert broken_rule(state, "take 1e-2e-3e-4e-5e-6e-7e-10e-11e throw 4o") is Rule.NOT_A_MELD


def test_both_have_their_say_on_the_last_card_and_nobody_cheats():
    state = position("", "1o 5b", "12e", SHARK, stock_size=0)
    assert broken_rule(state, "peek") is broken_rule(state, "swap 1o") is Rule.EMPTY_STOCK
    assert play(state, "pass").to_move == 1
    drawn = play(state, "pass", "pass")
    assert (drawn.to_move, drawn.winner) == (None, None)


def test_a_peek_lasts_until_the_card_leaves_the_stock():
    state = play(deal(DECK, SHARK), "peek")
    assert [state.view(player).stock_top for player in (0, 1, None)] == [DECK[21], None, None]
    assert broken_rule(state, "peek") is Rule.ONE_CHEAT
    assert play(state, "pass").view(0).stock_top == DECK[21]
    assert play(state, "pass", "pass").view(0).stock_top is None
    swapped = play(state, "pass", "swap 1c")
    assert (swapped.view(0).stock_top, swapped.view(1).stock_top) == (None, parse_card("1c"))
    assert DECK[21] in swapped.hands[1]
    assert swapped.view(0).history[-1][2:] == (Act.SWAP, None, (), None)


def test_cambio_cards_cross_only_when_both_are_chosen():
    state = deal(DECK, HouseRules(cambio=True))
    assert broken_rule(state, "pass") is Rule.GIVE_FIRST
    assert broken_rule(state, "give 1c") is Rule.NOT_IN_HAND
    assert play(state, "give 1o").view(1) == play(state, "give 2o").view(1)
    assert broken_rule(play(state, "give 1o"), "give 1o") is Rule.NOT_IN_HAND
    crossed = play(state, "give 1o", "give 12c")
    assert parse_card("12c") in crossed.hands[0]
    assert parse_card("1o") in crossed.hands[1]
    assert (crossed.phase, crossed.to_move, crossed.centre) == (Phase.TURNED, 0, DECK[20])


@pytest.mark.parametrize(
    "text", ["", "take", "take throw 1o", "take 1o-2o-", "pass 1o", "give", "give 8o", "turn"]
)
def test_malformed_moves_are_not_illegal_ones(text):
    with pytest.raises(NotationError):
        parse_move(text)


def test_order_in_a_take_means_nothing():
    assert parse_move("take 3c-3o-3e 7b-5b-6b") == parse_move("take 5b-6b-7b 3o-3c-3e")


def test_a_bad_deck_or_hand_size_is_refused():
    with pytest.raises(ValueError, match="forty"):
        deal([DECK[1], *DECK[1:]])
    with pytest.raises(ValueError, match="8, 9 or 10"):
        HouseRules(hand_size=7)


@pytest.mark.parametrize("hand", RECORDED + RECORDED_WITH_MORE)
def test_recorded_hands(hand):
    states = [deal(cards(hand["deck"]), HouseRules(**hand["rules"]))]
    for player, move in hand["moves"]:
        assert states[-1].to_move == player
        assert parse_move(move) in states[-1].legal_moves()
        states.append(play(states[-1], move))
    assert (states[-1].to_move, states[-1].winner) == (None, hand["winner"])
    for played, move in hand["illegal"]:
        assert broken_rule(states[played], move)


def test_the_example_in_the_docs_plays_a_hand():
    page = (Path(__file__).parents[3] / "docs/engine.md").read_text()
    exec(page.split("```python\n")[1].split("```")[0], names := {})
    assert names["state"].phase is Phase.OVER
