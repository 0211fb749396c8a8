"""Where the hard player's weights come from: first the reader's, then the judge's."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from math import log
from random import Random
from typing import NamedTuple

import numpy as np

from games.conquian import HAND_SIZES, HouseRules, Move, Phase, State, View

from . import greedy, hard, judge, outs, reader
from .arena import shuffled
from .hard import Brain, Option
from .judge import Features
from .masks import Floats, flags, laid, mask_of
from .network import Learner, Weights, untrained
from .roads import find_roads

HANDS_A_TASK = 100
TASKS_A_ROUND = 20
HANDS_A_ROUND = HANDS_A_TASK * TASKS_A_ROUND
TRUST = 0.6  # the λ of TD(λ): how far a position is judged by what came of it, beyond the next one

Lessons = tuple[Floats, ...]  # a network's inputs and then its right answers, one row an example


def fit_reader(pool: Executor, rounds: int, seed: int) -> Iterator[Weights]:
    """Learn to guess hidden cards from hands in which they are known. Yields after each round."""
    rng = np.random.default_rng(seed)
    learner = Learner(untrained(reader.SHAPES, rng))
    memory: deque[Lessons] = deque(maxlen=10 * TASKS_A_ROUND)
    for number in range(rounds):
        memory.extend(pool.map(watch_hands, _seeds("reader", seed, number)))
        for clues, truth in _batches(memory, rng, count=600, size=64):
            guesses, slopes_of = reader.forward(learner.weights, clues)
            learner.step(slopes_of(guesses - truth), rate=0.004 * (1 - number / rounds))
        yield learner.average


def fit_judge(pool: Executor, reading: Weights, rounds: int, seed: int) -> Iterator[Weights]:
    """Learn what positions are worth by playing them out. Yields after each round."""
    rng = np.random.default_rng(seed)
    learner = Learner(untrained(judge.SHAPES, rng))
    memory: deque[Lessons] = deque()
    for number in range(rounds):
        practise = partial(practise_hands, Brain(reading, learner.average))
        memory.extend(pool.map(practise, _seeds("judge", seed, number)))
        while len(memory) > TASKS_A_ROUND * (1 + 0.6 * number):  # forget the clumsy early hands
            memory.popleft()
        for cards, whole, truth in _batches(memory, rng, count=200, size=512):
            chances, slopes_of = judge.forward(learner.weights, Features(cards, whole))
            learner.step(slopes_of(chances - truth), rate=0.003 * (1.05 - number / rounds))
        yield learner.average


def watch_hands(seed: str) -> Lessons:
    """Views from hands between greedy, who shows its melds, and outs, who hides them."""
    rng = Random(seed)
    examples: list[Lessons] = []
    for _ in range(HANDS_A_TASK):
        state = shuffled(rng, _some_rules(rng))
        players = rng.choices([greedy.play, outs.play], k=2)
        while (seat := state.to_move) is not None:
            view = state.view(seat)
            if rng.random() < 0.25:  # one view is much like the next
                examples.append((reader.clues(view), _secrets(state, 1 - seat)))
            state = state.play(players[seat](view, rng))
    return _stacked(examples)


def _secrets(state: State, player: int) -> Floats:
    """What a perfect reader would say of this player."""
    hand, table = mask_of(state.hands[player]), laid(state.tables[player])
    gone = mask_of(state.dead) | laid(state.tables[1 - player])
    roads = find_roads(table, hand, gone, state.rules.goal)
    needs, wins_with = (roads.used_at(length) & roads.takeable for length in (roads.distance, 1))
    return flags([hand, roads.takeable, needs, wins_with]).T


class Decision(NamedTuple):
    phase: Phase
    best: Option
    played: Option


def practise_hands(brain: Brain, seed: str) -> Lessons:
    """Positions from hands against itself, greedy and outs, each with what it proved worth."""
    rng = Random(seed)
    examples: list[Lessons] = []
    for _ in range(HANDS_A_TASK):
        state = shuffled(rng, _some_rules(rng))
        [rival] = rng.choices([None, greedy.play, outs.play], weights=[4, 5, 1])
        rival_seat = rng.randrange(2)
        decisions: tuple[list[Decision], ...] = ([], [])
        while (seat := state.to_move) is not None:
            if rival and seat == rival_seat:
                state = state.play(rival(state.view(seat), rng))
            else:
                state = state.play(_explore(state.view(seat), brain, rng, decisions[seat]))
        for seat, made in enumerate(decisions):
            result = {seat: hard.WIN, None: hard.DRAW}.get(state.winner, hard.LOSS)
            examples += _in_hindsight(made, result)
    return _stacked(examples)


def _explore(view: View, brain: Brain, rng: Random, decisions: list[Decision]) -> Move:
    """Mostly a good move, and now and then any: the coach must know what bad ones cost."""
    moves = hard.candidates(view)
    if len(moves) == 1 and view.phase is not Phase.FORCED:
        return moves[0]
    options = hard.weigh(view, moves, brain)
    whim = 0.1 if rng.random() < 0.12 else 0.006
    played = max(options, key=lambda option: option.score - whim * log(rng.expovariate(1)))
    decisions.append(Decision(view.phase, options[0], played))
    return played.move


def _in_hindsight(decisions: list[Decision], result: Floats) -> Iterator[Lessons]:
    """Walk back from the result, without blaming a position for the experiments that followed."""
    worth, overruled = result, False
    for phase, best, played in reversed(decisions):
        if played.features and not overruled:
            yield *played.features, worth
        worth = best.chances + TRUST * (worth - played.chances)
        overruled = phase is Phase.FORCED  # the pass before this never stood


def _some_rules(rng: Random) -> HouseRules:
    if rng.random() < 0.7:
        return HouseRules()
    return HouseRules(rng.choice(HAND_SIZES), rng.random() < 0.3, rng.random() < 0.3)


def _seeds(name: str, seed: int, number: int) -> list[str]:
    """Named, so that no deal in the arena is one that a network learned from."""
    return [f"{name} {seed} {number} {task}" for task in range(TASKS_A_ROUND)]


def _stacked(examples: list[Lessons]) -> Lessons:
    # Half precision is plenty for examples, and there are millions to keep.
    return tuple(np.array(column, np.float16) for column in zip(*examples, strict=True))


def _batches(
    memory: deque[Lessons], rng: np.random.Generator, count: int, size: int
) -> Iterator[Lessons]:
    for _ in range(count):
        parts = []
        for task in rng.integers(len(memory), size=16):
            rows = rng.integers(len(memory[task][0]), size=size // 16)
            parts.append([column[rows] for column in memory[task]])
        yield tuple(np.concatenate(column, dtype=np.float32) for column in zip(*parts, strict=True))
