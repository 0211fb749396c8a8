from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import product
from multiprocessing import get_context
from random import Random

import pytest

from games.bots import LEVELS, choose_move, easy, hard, outs
from games.bots.players import BOTS
from games.conquian import DECK, PLAYER_COUNTS, Act, HouseRules, Move, Phase, deal, hand_sizes_for
from tests.games.conquian.positions import cards, layout, random_hand
from tests.games.conquian.positions import position as among_others

from .positions import after, decisions, holding_their_only_out, position

EVERY_RULE = [
    HouseRules(size, card_shark, cambio, players, most_down)
    for players in PLAYER_COUNTS
    for size in hand_sizes_for(players)
    for card_shark, cambio, most_down in product((False, True), repeat=3)
]


@pytest.mark.parametrize("name", BOTS)
def test_every_move_is_legal(name):
    for seed, rules in enumerate(Random(name).sample(EVERY_RULE, 16)):
        for state, move in decisions(BOTS[name], seed, rules):
            assert move in state.legal_moves()


@pytest.mark.parametrize("level", LEVELS)
def test_the_same_view_and_seed_give_the_same_legal_move_however_odd_the_hand(level):
    for seed, players in product(range(2), PLAYER_COUNTS):
        for state, _ in random_hand(seed, players, most_down=seed % 2 == 0)[1][:-1]:
            view = state.view(state.to_move)
            move = choose_move(level, view, Random(seed))
            assert move in state.legal_moves()
            assert move == choose_move(level, view, Random(seed))


def moves_of_hard(seed):
    return [move for _state, move in decisions(hard.play, seed)]


def test_another_process_makes_the_same_moves():
    """Python orders its sets differently in each, and the day's deals must be the same for all."""
    with ProcessPoolExecutor(1, get_context("spawn")) as other:
        assert list(other.map(moves_of_hard, range(3))) == list(map(moves_of_hard, range(3)))


@pytest.mark.parametrize("phase", [Phase.TURNED, Phase.OFFERED, Phase.FORCED])
@pytest.mark.parametrize(
    ("table", "hand", "centre", "size"),
    [
        ("1o-2o-3o-4o 2e-3e-4e-5e", "12c 12b", "12o", 10),
        ("", "1o 2o 3o 5c 5e 5b 7b 10b 11b", "12b", 9),
        ("1o-1c-1e-1b 2o-2c-2e-2b", "", "3o", 8),  # only by regrouping
    ],
)
@pytest.mark.parametrize("name", BOTS)
def test_a_win_is_always_taken(name, table, hand, centre, size, phase):
    rules = HouseRules(size, card_shark=True)
    state = position(hand, centre, table=table, phase=phase, rules=rules)
    for seed in range(8):
        assert state.play(BOTS[name](state.view(0), Random(seed))).winner == 0


@pytest.mark.parametrize("players", PLAYER_COUNTS)
@pytest.mark.parametrize("level", LEVELS)
def test_a_cambio_card_can_be_chosen_out_of_turn(level, players):
    state = deal(Random(players).sample(DECK, 40), HouseRules(8, cambio=True, players=players))
    views = [replace(state.view(player), to_move=player) for player in range(players)]
    for move in [choose_move(level, view, Random(0)) for view in views]:
        state = state.play(move)
    assert state.phase is Phase.TURNED


def test_an_unknown_level_or_the_wrong_seat_is_refused():
    state = position("12c 12b", "5c", table="1o-2o-3o-4o 2e-3e-4e-5e")
    with pytest.raises(ValueError, match="Not a level"):
        choose_move("greedy", state.view(0), Random(0))
    with pytest.raises(ValueError, match="not this player's move"):
        choose_move("hard", state.view(1), Random(0))


@pytest.mark.parametrize(
    ("level", "cheats"), [("easy", {Act.PEEK}), ("medium", {Act.SWAP}), ("hard", {Act.SWAP})]
)
def test_each_level_cheats_in_its_own_way(level, cheats):
    rules = HouseRules(card_shark=True)
    acts = {move.act for seed in range(6) for _, move in decisions(BOTS[level], seed, rules)}
    assert acts & {Act.PEEK, Act.SWAP} == cheats


def test_easy_does_not_see_a_borrow_that_hard_takes():
    view = after(position("4c 1b 2b 10e 11e 12o", "5c", table="6o-6c-6e-6b"))
    assert {easy.play(view, Random(seed)).act for seed in range(20)} == {Act.PASS}
    assert hard.play(view, Random(0)).melds == layout("4c-5c-6c 6o-6e-6b")


def test_hard_holds_back_the_card_that_wins_for_its_opponent():
    assert hard.play(holding_their_only_out(), Random(0)).card not in cards("7b")


def test_hard_passes_to_turn_a_card_that_it_has_seen_will_win():
    rules = HouseRules(card_shark=True)
    table = "1o-2o-3o-4o 2e-3e-4e-5e"
    state = position("12c 12b", "5o", table=table, phase=Phase.OFFERED, rules=rules, top="12o")
    assert hard.play(after(state, "peek"), Random(0)).act is Act.PASS


def test_outs_keeps_the_pair_whose_cards_are_alive():
    table = "1o-2o-3o 2e-3e-4e"
    for dead, throws in [("12o 12e", "12c 12b"), ("7o 7e", "7c 7b")]:
        view = after(position("7c 7b 12c 12b", "4o", table=table, dead=dead, phase=Phase.FORCED))
        assert outs.play(view, Random(0)).card in cards(throws)


@pytest.mark.parametrize("players", PLAYER_COUNTS)
@pytest.mark.parametrize("level", ["medium", "hard"])
def test_all_is_laid_to_have_most_down_at_the_end(level, players):
    rules = HouseRules(8, players=players, most_down=True)
    state = among_others("", "1b 2b 5b 6b 7b 12b 10e 12e", "3b", rules, stock_size=0)
    state = state._replace(
        tables=(*state.tables[:-1], layout("1e-2e-3e-4e")),
        hands=(*state.hands[:-1], cards("6e 7e 4b 10b")),
    )
    assert choose_move(level, state.view(0), Random(0)).melds == layout("1b-2b-3b 5b-6b-7b")


@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_a_score_counts_a_draw_as_an_equal_share(players):
    rules = HouseRules(8, players=players)
    state = among_others("", "1b 2b 5b 6b 7b 12b 10e 12e", "3b", rules, stock_size=0)
    last_say = state._replace(phase=Phase.OFFERED, source=1, queue=(0,)).view(0)
    [option] = hard.weigh(last_say, [Move(Act.PASS)], hard.Brain.shipped())
    assert option.score == 1 / players
