"""What holds in every position of many seeded, random hands."""

import gc
import random
from itertools import combinations, product

import pytest

from games.conquian import DECK, PLAYER_COUNTS, Act, IllegalMove, Move, is_meld, parse_move
from games.conquian.melds import cards_in

from .positions import random_hand, rearranged


def acts(state):
    return {move.act for move in state.legal_moves()}


@pytest.fixture(scope="module", params=PLAYER_COUNTS)
def players(request):
    return request.param


@pytest.fixture(scope="module")
def hands(players):
    return [
        random_hand(seed, players, most_down=seed % 3 == 0) for seed in range(20 * players + 20)
    ]


@pytest.fixture(scope="module")
def states(hands):
    return [state for _deck, steps in hands for state, _move in steps]


def test_every_hand_ends_in_a_full_table_or_an_empty_stock(hands, players):
    ends = [steps[-1][0] for _deck, steps in hands]
    assert {end.winner for end in ends} == {*range(players), None}
    for end in ends:
        down = [len(cards_in(table)) for table in end.tables]
        most = [player for player in range(players) if down[player] == max(down)]
        full = max(down) == end.rules.goal
        assert full or not end.stock
        decided = full or (end.rules.most_down and len(most) == 1)
        assert end.winner == (most[0] if decided else None)


def test_a_view_foretells_who_is_offered_the_card(states):
    for state in states[::3]:
        view = state.view(None)
        if view.centre is None:
            assert (view.source, view.offered_to) == (None, None)
            assert view.passed == view.still_to_come == ()
            continue
        while state.dead == view.dead and (passes := {Act.PASS, Act.ALLOW} & acts(state)):
            state = state.play(Move(passes.pop()))
        if state.dead != view.dead:
            story = [event for event in state.history if event.card == view.centre]
            start = max(n for n, event in enumerate(story) if event.act in (Act.TURN, Act.THROW))
            assert story[start].player == view.source
            passers = tuple(event.player for event in story[start:] if event.act is Act.PASS)
            assert passers == (*view.passed, view.offered_to, *view.still_to_come)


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
    for view in [view for view in views if view.layouts()][:20]:
        down = [*cards_in(view.tables[view.player]), view.centre]
        expected = {
            layout
            for size in range(len(view.hand) + 1)
            for extra in combinations(view.hand, size)
            for layout in partitions(sorted([*down, *extra]))
        }
        assert set(view.layouts()) == expected


def test_hidden_cards_never_change_a_view(hands, players):
    rng, changed = random.Random(1), 0
    for (deck, steps), player in product(hands, [*range(players), None]):
        stop = rng.randrange(len(steps))
        state = steps[stop][0]
        view = state.view(player)
        twin = rearranged(deck, [move for _state, move in steps[:stop]], view, rng)
        assert twin.view(player) == view
        changed += twin != state
    assert changed > 45 * (players + 1)


def test_play_leaves_nothing_for_the_garbage_collector():
    """Its pauses would fall in the middle of a server's moves."""
    gc.freeze()  # what earlier tests left is not counted
    gc.disable()
    try:
        random_hand(0)
        assert gc.collect() == 0
    finally:
        gc.enable()
