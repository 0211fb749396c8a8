from functools import cache
from random import Random
from statistics import fmean, stdev

import pytest
from django.utils import translation

from games.bots import Grade, review
from games.bots.skill import (
    GIVEN_UP,
    Standard,
    Summary,
    mark_hand,
    place_on_scale,
    review_hand,
    standard_of,
)
from games.conquian import Act, Move, deal
from games.text.advice import sum_up
from tests.bench.skill import TABLES, against_hard
from tests.games.conquian.positions import random_hand

from . import worlds
from .positions import position


@cache
def played(name, rules, count):
    hands = [against_hard(name, rules, number) for number in range(count)]
    return [(*hand, review_hand(*hand)) for hand in hands]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_luck_and_choices_add_up_to_each_change_and_to_the_result(players):
    for seed in range(4):
        _, steps = random_hand(seed, players, most_down=seed % 2 == 0)
        me, winner = seed % players, steps[-1][0].winner
        found = review_hand(steps[0][0], [move for _, move in steps[:-1]], me)
        assert found.result == found.steps[-1].chances == {me: 1, None: 1 / players}.get(winner, 0)
        assert found.result == pytest.approx(1 / players + found.luck - found.given_up)
        pairs = zip(steps[:-1], found.steps[:-1], found.steps[1:], strict=True)
        for (state, move), before, step in pairs:
            assert 0 <= step.chances <= 1
            assert step.chances == pytest.approx(before.chances + step.choice + step.luck)
            verdict = review(state.view(me), move) if state.mover == me else None
            assert step.grade == (verdict and verdict.grade)
            if move.act is not Act.SWAP:
                assert step.choice == pytest.approx(-verdict.loss if verdict else 0, abs=1e-6)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_mark_holds_the_losses_of_the_whole_review(players):
    marks = []
    for seed in range(3):
        _, steps = random_hand(seed, players, most_down=seed % 2 == 0)
        hand = steps[0][0], [move for _, move in steps[:-1]], seed % players
        whole = review_hand(*hand)
        numbered = enumerate(whole.steps[1:])
        mistakes = [(-step.choice, n) for n, step in numbered if step.grade is Grade.MISTAKE]
        marks.append(mark_hand(*hand))
        assert marks[-1] == (whole.given_up, *max(mistakes, default=(0, 0)))
    assert any(mark.worst_loss for mark in marks)


def test_the_chances_come_from_the_players_own_view():
    state, _ = worlds.case(3)
    moves = state.legal_moves()[-1:]
    other = worlds.reshuffled(state, state.mover, Random(1))
    assert other.hands != state.hands
    assert review_hand(state, moves, state.mover) == review_hand(other, moves, state.mover)


def test_forcing_away_a_win_is_a_choice_and_not_luck():
    state, force = worlds.case(1)
    before, step = review_hand(state, [force], state.mover).steps
    assert (before.chances, step.grade, step.luck) == (1, Grade.MISTAKE, 0)
    assert step.choice < 0


def test_every_summary_is_true_of_its_hand():
    seen = set()
    hands = played("easy", TABLES[0], 24) + played("hard", TABLES[0], 10)
    hands += played("medium", TABLES[0], 24)
    for dealt, moves, me, found in hands + played("easy", TABLES[2], 5):
        state, grades = dealt, []
        for move in moves:
            verdict = review(state.view(me), move) if state.mover == me else None
            state, grades = state.play(move), grades + ([verdict.grade] if verdict else [])
        well, won = bool(grades) and Grade.MISTAKE not in grades, state.winner == me
        assert {
            Summary.WON_WELL: well and won,
            Summary.WON_LUCKILY: won and found.luck > 0 and set(grades) != {Grade.BEST},
            Summary.DREW_WELL: well and state.winner is None and not state.stock,
            Summary.UNLUCKY: well and not won and found.luck < 0,
            Summary.CHOICES_COST_MORE: not won and found.given_up >= max(-found.luck, 1e-9),
            Summary.CARDS_COST_MORE: not won and -found.luck > found.given_up > 0,
            Summary.NO_CHOICES: not grades,
        }[found.summary]
        seen.add(found.summary)
    assert seen >= set(Summary) - {Summary.CUT_SHORT, Summary.NO_CHOICES}


def test_a_hand_with_nothing_to_take_is_all_luck():
    state = position("12c 12b", "7b", table="1o-2o-3o-4o 2e-3e-4e-5e")._replace(stock=())
    found = review_hand(state, [Move(Act.PASS)] * 2, 0)
    assert (found.result, found.given_up, found.summary) == (0.5, 0, Summary.NO_CHOICES)


def test_a_resigned_hand_has_no_result():
    deck, steps = random_hand(1)
    found = review_hand(deal(deck, steps[0][0].rules), [move for _, move in steps[:5]], 0)
    assert (len(found.steps), found.result, found.summary) == (6, None, Summary.CUT_SHORT)


@pytest.mark.parametrize(("level", "hands"), [("easy", 24), ("medium", 24), ("hard", 10)])
def test_the_scale_is_near_what_each_level_gives_up_today(level, hands):
    each = [found.given_up for *_, found in played(level, TABLES[0], hands)]
    noise = 3 * stdev(each) / hands**0.5
    assert fmean(each) == pytest.approx(GIVEN_UP[2][level], abs=noise + 0.005)


@pytest.mark.parametrize("players", GIVEN_UP)
def test_the_scale_runs_through_the_three_levels(players):
    easy, medium, hard = GIVEN_UP[players].values()
    means = [5, easy, (easy + medium) / 2, medium, medium / 2, hard]
    assert [standard_of(mean, players) for mean in means] == list(Standard)
    assert [place_on_scale(mean, players) for mean in means] == pytest.approx(
        [0, 1, 1.5, 2, 2.5, 3]
    )


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_summary_has_its_own_sentence(language):
    with translation.override(language):
        sentences = set(map(sum_up, Summary))
    assert len(sentences) == len(Summary)
