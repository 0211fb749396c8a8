from collections import Counter
from random import Random

import numpy as np
import pytest

from games.bots import proofs
from games.bots.guesser import Guess
from games.bots.masks import BIT
from games.bots.proofs import Outcome
from games.conquian import DECK, Act, HouseRules, Phase, fits, parse_move

from . import worlds
from .positions import after, position

EIGHT_DOWN = "1o-2o-3o-4o 2e-3e-4e-5e"


@pytest.mark.parametrize("rules", worlds.TABLES, ids=str)
def test_a_threat_is_what_the_hands_that_an_opponent_might_hold_allow(rules):
    rng, seen = Random(1), Counter()
    for state in worlds.choices(rules, 24):
        me, view = state.mover, state.view(state.mover)
        opponent = min(rules.others(me), key=view.hand_counts.__getitem__)
        if view.hand_counts[opponent] > 4 or not view.centre:
            continue
        card, threat = rng.choice([*view.hand, view.centre]), proofs.threat(view, opponent)
        found = tuple(bool(BIT[card] & cards) for cards in threat)
        checks = (worlds.can_take, worlds.can_win, worlds.always_wins)
        assert found == tuple(check(state, me, opponent, card) for check in checks)
        seen[found] += 1
    assert len(seen) >= 3


def test_a_proved_outcome_comes_about_wherever_the_hidden_cards_lie():
    rng, seen = Random(2), set()
    for rules in worlds.TABLES:
        for state in worlds.choices(rules, 24):
            me, view = state.mover, state.view(state.mover)
            for move in state.legal_moves():
                if (outcome := proofs.outcome(view, move)) is None:
                    continue
                seen.add((rules.players, outcome))
                for world in (state, worlds.reshuffled(state, me, rng)):
                    endings = worlds.endings(world, move)
                    if outcome is not Outcome.LOSS:
                        assert endings == {me if outcome is Outcome.WIN else None}
                    else:  # unless the opponents choose to force a passed card instead
                        assert endings & set(rules.others(me))
                        assert endings <= set(rules.others(me)) or move.act is Act.PASS
    assert len(seen) == 9


@pytest.mark.parametrize("guess", [0.0, 0.5, 1.0])
def test_a_guess_gives_way_to_a_proof_and_to_nothing_else(guess):
    for state in [*worlds.choices(worlds.TABLES[0]), worlds.case(0)[0]]:
        me, view = state.mover, after(state)
        if view.hand_counts[1 - me] > 4:
            continue
        [theirs] = proofs.correct(view, np.full((1, len(Guess), len(DECK)), guess, np.float32))
        for card, (_, takes, _, _, wins) in zip(DECK, theirs.T, strict=True):
            if card not in (*view.hand, view.centre):
                assert takes == wins == guess
                continue
            facts = (state, me, 1 - me, card)
            sure = worlds.always_wins(*facts)
            assert wins == (sure or guess * worlds.can_win(*facts))
            fitting = bool(fits(card, view.tables[1 - me]))
            assert takes == (sure or fitting or guess * worlds.can_take(*facts))


def test_only_the_throws_that_do_not_lose_are_left():
    state, played = worlds.case(0)
    moves = state.legal_moves()
    left = proofs.narrow(after(state), moves)
    assert played not in left
    assert left == [move for move in moves if not worlds.winning_take(state.play(move))]


def test_only_a_win_is_left():
    state, _ = worlds.case(1)
    assert proofs.narrow(after(state), state.legal_moves()) == [parse_move("allow")]


def test_when_every_move_loses_all_are_left():
    theirs = "1c-2c-3c 10b-11b-12b 4b-5b-6b-7b"
    state = position("4c 3b", "5o", table=EIGHT_DOWN, theirs=theirs, phase=Phase.FORCED)
    view, moves = after(state), state.legal_moves()
    assert {proofs.outcome(view, move) for move in moves} == {Outcome.LOSS}
    assert proofs.narrow(view, moves) == moves


@pytest.mark.parametrize(("centre", "outcome"), [("7b", Outcome.WIN), ("5o", None)])
def test_a_winner_seen_on_the_stock_is_a_win_unless_the_pass_can_be_forced(centre, outcome):
    rules = HouseRules(card_shark=True)
    state = position(
        "12c 12b", centre, table=EIGHT_DOWN, top="12o", phase=Phase.OFFERED, rules=rules
    )
    assert proofs.outcome(after(state, "peek"), parse_move("pass")) is outcome
