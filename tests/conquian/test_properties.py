"""What holds in every position of many seeded, random hands."""

import gc
import random
from itertools import combinations

import pytest

from games.conquian import DECK, IllegalMove, is_meld, parse_move
from games.conquian.melds import cards_in

from .positions import random_hand, rearranged


@pytest.fixture(scope="module")
def hands():
    return [random_hand(seed) for seed in range(200)]


@pytest.fixture(scope="module")
def states(hands):
    return [state for _deck, steps in hands for state, _move in steps]


def test_every_hand_ends_in_a_full_table_or_an_empty_stock(hands):
    ends = [steps[-1][0] for _deck, steps in hands]
    assert {end.winner for end in ends} == {0, 1, None}
    for end in ends:
        if end.winner is None:
            assert not end.stock
        else:
            assert len(cards_in(end.tables[end.winner])) == end.rules.goal


def test_forty_cards_are_conserved(states):
    for state in states:
        found = [*state.stock, *state.dead, *filter(None, [state.centre])]
        for hand, table in zip(state.hands, state.tables, strict=True):
            found += [*hand, *cards_in(table)]
        assert sorted(found) == list(DECK)


def test_every_listed_move_plays_and_round_trips(states):
    for state in states:
        moves = state.legal_moves()
        assert len(set(moves)) == len(moves)
        for move in moves:
            assert parse_move(str(move)) == move
            assert state.play(move).moves_played == state.moves_played + 1


def test_an_unlisted_move_is_refused(hands, states):
    rng = random.Random(0)
    for _deck, steps in hands:
        moves = [move for _state, move in steps[:-1]]
        for state, _move in steps:
            for move in set(rng.sample(moves, 3)) - set(state.legal_moves()):
                with pytest.raises(IllegalMove):
                    state.play(move)


def test_layouts_match_a_plain_search(states):
    def partitions(cards):
        if not cards:
            yield ()
            return
        for size in range(2, 8):
            for others in combinations(cards[1:], size):
                if is_meld(meld := (cards[0], *others)):
                    for rest in partitions([card for card in cards if card not in meld]):
                        yield (meld, *rest)

    views = [state.view(state.mover) for state in states[::10]]
    for view in [view for view in views if view.layouts()][:40]:
        down = [*cards_in(view.tables[view.player]), view.centre]
        expected = {
            layout
            for size in range(len(view.hand) + 1)
            for extra in combinations(view.hand, size)
            for layout in partitions(sorted([*down, *extra]))
        }
        assert set(view.layouts()) == expected


@pytest.mark.parametrize("player", [0, 1, None])
def test_hidden_cards_never_change_a_view(hands, player):
    rng, changed = random.Random(1), 0
    for deck, steps in hands:
        stop = rng.randrange(len(steps))
        state = steps[stop][0]
        view = state.view(player)
        twin = rearranged(deck, [move for _state, move in steps[:stop]], view, rng)
        assert twin.view(player) == view
        changed += twin != state
    assert changed > 150


def test_play_leaves_nothing_for_the_garbage_collector():
    """Its pauses would fall in the middle of a server's moves."""
    gc.freeze()  # what earlier tests left is not counted
    gc.disable()
    try:
        random_hand(0)
        assert gc.collect() == 0
    finally:
        gc.enable()
        gc.unfreeze()
