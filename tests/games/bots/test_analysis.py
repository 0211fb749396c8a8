"""The fast arithmetic behind the hard player, checked against the engine and by calculus."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from games.bots import greedy, guesser, judge
from games.bots.features import REPLIES, Features, replies_to
from games.bots.guesser import Guess
from games.bots.hard import Brain
from games.bots.masks import completing, flags, laid, mask_of, tables_of
from games.bots.network import untrained
from games.bots.roads import find_roads
from games.conquian import DECK, MELDS, layouts
from games.conquian.melds import cards_in
from tests.games.conquian.positions import cards, layout

from .positions import decisions


def test_so_many_sets_of_eleven_cards_win():
    assert len(tables_of(11)) == 43_344


def test_completing_agrees_with_the_list_of_melds():
    trios = [set(meld) for meld in MELDS if len(meld) == 3]
    for seed in range(50):
        hand = set(Random(seed).sample(DECK, 8))
        expected = {card for trio in trios for card in trio if trio - {card} <= hand}
        [found] = completing(np.array([mask_of(hand)]))
        assert found & ~mask_of(hand) == mask_of(expected - hand)


def test_roads_agree_with_the_engine_on_what_can_be_taken_and_what_wins():
    for seed in range(4):
        for state, _ in decisions(greedy.play, seed):
            table, hand = cards_in(state.tables[0]), state.hands[0]
            others = [card for card in DECK if card not in (*table, *hand)]
            roads = find_roads(mask_of(table), mask_of(hand), 0, state.rules.goal)
            takes = [card for card in others if any(layouts([*table, card], hand))]
            wins = [card for card in takes if any(layouts([*table, *hand, card]))]
            assert roads.takeable == mask_of(takes)
            assert roads.used_at(1) & ~roads.held == mask_of(wins)


def test_a_meld_cannot_grow_from_a_single_card():
    table = laid(layout("1o-2o-3o-4o 2e-3e-4e-5e"))
    roads = find_roads(table, mask_of(cards("12c 7b")), 0, 11)
    assert len(roads.tables)
    assert mask_of(cards("12o 12e")) not in roads.lacking


def test_the_guesser_learns_something_from_passes_and_throws():
    def error(state, view):
        guess = guesser.guess(view, Brain.shipped().guesser)[0, Guess.HOLDS]
        return ((guess - flags(mask_of(state.hands[1]))) ** 2).sum()

    states = [state for seed in range(20) for state, _ in decisions(greedy.play, seed)]
    attentive = sum(error(state, state.view(0)) for state in states)
    forgetful = sum(error(state, replace(state.view(0), history=())) for state in states)
    assert attentive < 0.98 * forgetful


def test_an_offer_reaches_the_second_opponent_only_if_the_first_cannot_take_it():
    guesses = np.zeros((2, len(Guess), 40), np.float32)
    guesses[0, [Guess.CAN_TAKE, Guess.NEEDS]] = 0.25
    guesses[1, [Guess.CAN_TAKE, Guess.NEEDS, Guess.WINS_WITH]] = 0.5
    asked = np.array([[True, True], [False, True], [False, False]])
    replies = replies_to(flags([1, 1, 1]), asked, guesses)
    nobody, helps_first, wins = replies[:, [0, 3, -1]].T.tolist()
    assert (nobody, helps_first, wins) == ([0.375, 0.5, 1], [0.25, 0, 0], [0.375, 0.5, 0])


@pytest.mark.parametrize("network", [guesser, judge])
def test_slopes_match_the_change_in_the_error(network):
    rng = np.random.default_rng(0)
    weights = [matrix.astype(float) for matrix in untrained(network.SHAPES, rng)]
    if network is guesser:
        inputs = rng.random((2, 40, network.SHAPES[0][0] // 7))
        truth = rng.random((2, 40, len(Guess)))
    else:
        (per_card, pooled), (joined, _) = network.SHAPES[:2]
        whole, replies = rng.random((2, joined - pooled)), np.eye(REPLIES)[[0, 6]]
        inputs = Features(rng.random((2, 40, per_card)), whole, replies)
        truth = np.eye(3)[:2]

    def error(weights):
        guess = network.forward(weights, inputs)[0]
        against = (1 - truth) * np.log(1 - guess) if network is guesser else 0
        return -(truth * np.log(guess) + against).sum()

    guess, slopes_of = network.forward(weights, inputs)
    for place, slope in enumerate(slopes_of(guess - truth)):
        nudge = 1e-8 * rng.normal(size=slope.shape)
        nudged = [*weights[:place], weights[place] + nudge, *weights[place + 1 :]]
        assert error(nudged) - error(weights) == pytest.approx((slope * nudge).sum(), rel=0.01)
