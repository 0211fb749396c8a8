"""Each puzzle's answers, and each reason for a wrong try, against the engine alone."""

import json
from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from games.bots.puzzles import (
    RESERVE,
    Difficulty,
    Slip,
    Task,
    find_puzzle,
    open_puzzle,
    puzzles_in,
    read_deck,
)
from games.conquian import Act, deal, is_meld, parse_move
from games.conquian.melds import cards_in

from . import worlds

SEEDS = range(4)


@cache
def puzzles(task):
    """Each puzzle, with the state that its deck and moves lead to."""
    found = []
    for difficulty, seed in product(Difficulty, SEEDS):
        puzzle = find_puzzle(task, difficulty, seed)
        state = deal(puzzle.deck)
        for move in puzzle.moves:
            state = state.play(move)
        found.append((difficulty, puzzle, state))
    return found


@pytest.mark.parametrize("task", Task)
def test_a_puzzle_is_a_real_position_with_right_and_wrong_moves_and_an_address(task):
    for _, puzzle, state in puzzles(task):
        assert puzzle.view == state.view(state.to_move)
        assert set() < set(puzzle.answers) < set(state.legal_moves())
        assert open_puzzle(puzzle.address) == puzzle
    assert len({puzzle.address for _, puzzle, _ in puzzles(task)}) == len(puzzles(task))
    assert find_puzzle(task, Difficulty.EASY, 0) == puzzles(task)[0][1]


def test_every_win_is_accepted_and_none_leaves_the_melds_as_they_lay():
    for difficulty, puzzle, state in puzzles(Task.WIN):
        for move in state.legal_moves():
            after, miss = state.play(move), puzzle.check(move)
            assert (miss is None) == (after.winner == state.mover)
            if miss is None:
                lying = state.tables[state.mover]
                whole = [old for old, new in product(lying, move.melds) if set(old) <= set(new)]
                assert len(lying) - len(whole) >= (2 if difficulty is Difficulty.HARD else 1)
            elif move.act is Act.PASS:
                assert miss.slip is Slip.PASSED
            else:
                assert miss.slip is Slip.CARDS_LEFT
                assert set(miss.cards) == {*after.hands[state.mover], move.card}


def test_every_move_that_keeps_the_most_winning_cards_is_accepted():
    for _, puzzle, state in puzzles(Task.OUTS):
        me, outs = state.mover, {}
        for move in state.legal_moves():
            after = state.play(move)
            held = [*cards_in(after.tables[me]), *after.hands[me]]
            unseen = sorted(worlds.hidden_from(state, me))
            outs[move] = tuple(card for card in unseen if worlds.all_meld([*held, card]))
        most = max(map(len, outs.values()))
        assert not worlds.winning_take(state)
        for move, cards in outs.items():
            expected = None if len(cards) == most else (Slip.FEWER_OUTS, cards, most, ())
            assert puzzle.check(move) == expected


def test_every_safe_throw_is_accepted_and_any_other_is_shown_how_it_could_be_taken():
    for _, puzzle, state in puzzles(Task.SAFE):
        me, them = state.mover, 1 - state.mover
        for move in state.legal_moves():
            miss = puzzle.check(move)
            if move.act is Act.PASS:
                assert miss.slip is Slip.PASSED
            elif miss is None:
                assert not worlds.can_take(state, me, them, move.card)
            else:
                table = [*cards_in(state.tables[them]), move.card]
                assert miss.slip is Slip.CAN_TAKE
                assert all(map(is_meld, miss.melds))
                assert sorted(cards_in(miss.melds)) == sorted([*table, *miss.cards])
                assert set(miss.cards) <= worlds.hidden_from(state, me)
                assert len(miss.cards) <= len(state.hands[them])
                for size in range(min(len(miss.cards), 2)):
                    fewer = combinations(worlds.hidden_from(state, me), size)
                    assert not any(worlds.all_meld([*table, *cards]) for cards in fewer)


@pytest.mark.parametrize(
    ("address", "centre", "answer"),
    [
        (
            "win-vChHGIzyuNMpeaFsDjLmBiEJrwgxcKqoftbknlAd-23",
            "6c",
            "take 6c-6e-6b 1e-2e-3e-4e-5e 3b-4b-5b",
        ),
        ("outs-dpoGtDxcNrMCKsHgfAImEbheuayzjJnlqBiwFvkL-16", "5e", "pass"),
        (
            "safe-ljGvhmCKusefdEbFyJpHkDongwtLNMaziIrqxABc-9",
            "7o",
            "take 4o-5o-6o-7o 1b-2b-3b-4b throw 6b",
        ),
    ],
)
def test_an_address_lasts(address, centre, answer):
    puzzle = open_puzzle(address)
    assert (str(puzzle.view.centre), puzzle.answers) == (centre, (parse_move(answer),))


def test_what_is_no_address_is_refused():
    task, deck, moves = puzzles(Task.WIN)[0][1].address.split("-")
    twice = deck[1] + deck[1:]
    for parts in [
        ["nope", deck, moves],
        [task, deck[1:], moves],
        [task, twice, moves],
        [task, deck, "0"],
        [task, deck, "999"],
        [task, deck, f"0{moves}"],
        [task, deck, f"{moves}\n"],
        [task, deck, "٣"],
        [""],
    ]:
        with pytest.raises(ValueError, match=r"Not a puzzle|each of the forty cards"):
            open_puzzle("-".join(parts))


def test_an_illegal_try_is_refused():
    with pytest.raises(ValueError, match="Not a legal move"):
        puzzles(Task.WIN)[0][1].check(parse_move("force"))


@pytest.mark.parametrize(("task", "difficulty"), list(product(Task, Difficulty)))
def test_the_reserve_gives_the_puzzles_that_it_is_kept_for(task, difficulty):
    for letters in Random(1).sample(json.loads(RESERVE.read_text())[f"{task} {difficulty}"], 5):
        assert difficulty in dict(puzzles_in(read_deck(letters), task))
