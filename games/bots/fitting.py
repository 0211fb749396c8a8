"""Where the hard player's weights come from: first the reader's, then the judge's."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor
from copy import deepcopy
from functools import partial
from math import log
from random import Random
from typing import NamedTuple

import numpy as np

from games.conquian import HAND_SIZES, HouseRules, Move, Phase, State

from . import easy, greedy, hard, judge, medium, outs, reader
from .arena import shuffled
from .hard import Brain, Option
from .judge import DRAW, LOSS, WIN, Features
from .masks import Floats, flags, laid, mask_of
from .network import Learner, Weights, untrained
from .roads import find_roads

HANDS_A_TASK = 100
TASKS_A_ROUND = 20
BATCHES_A_ROUND = 700
HANDS_A_ROUND = HANDS_A_TASK * TASKS_A_ROUND
TRUST = 0.5  # the λ of TD(λ): how far a position is judged by what came of it, beyond the next one

Lessons = tuple[Floats, ...]  # a network's inputs and then its right answers, one row an example


def fit_reader(pool: Executor, rounds: int, seed: int) -> Iterator[Weights]:
    """Learn to guess hidden cards from hands in which they are known. Yields after each round."""
    rng = np.random.default_rng(seed)
    learner = Learner(untrained(reader.SHAPES, rng), trail=500)
    memory: deque[Lessons] = deque(maxlen=10 * TASKS_A_ROUND)
    for number in range(rounds):
        coming = pool.map(watch_hands, _seeds("reader", seed, number))
        for clues, truth in _batches(memory, rng, size=64):
            guesses, slopes_of = reader.forward(learner.weights, clues)
            learner.step(slopes_of(guesses - truth), rate=0.004 * (1 - number / rounds))
        memory.extend(coming)
        yield learner.average


def fit_judge(pool: Executor, reading: Weights, rounds: int, seed: int) -> Iterator[Weights]:
    """Learn what positions are worth by playing them out. Yields after each round."""
    rng = np.random.default_rng(seed)
    learner = Learner(untrained(judge.SHAPES, rng), trail=8000)
    memory: deque[Lessons] = deque()
    for number in range(rounds):
        # A copy, as the learner goes on changing its own while the hands are played.
        practise = partial(practise_hands, Brain(reading, deepcopy(learner.average)))
        coming = pool.map(practise, _seeds("judge", seed, number))
        while len(memory) > TASKS_A_ROUND * (1 + 0.6 * number):  # forget the clumsy early hands
            memory.popleft()
        for *features, truth in _batches(memory, rng, size=256):
            chances, slopes_of = judge.forward(learner.weights, Features(*features))
            learner.step(slopes_of(chances - truth), rate=0.003 / (1 + number / 30))
        memory.extend(coming)
        yield learner.average


def watch_hands(seed: str) -> Lessons:
    """Views of simpler players: some show their melds, some hide them, and one misses takes."""
    rng = Random(seed)
    examples: list[Lessons] = []
    for _ in range(HANDS_A_TASK):
        state = shuffled(rng, _some_rules(rng))
        players = rng.choices([greedy.play, outs.play, medium.play, easy.play], [5, 3, 2, 1], k=2)
        while (seat := state.to_move) is not None:
            view = state.view(seat)
            if rng.random() < 0.3:  # one view is much like the next
                examples.append((reader.clues(view), _secrets(state, 1 - seat)))
            state = state.play(players[seat](view, rng))
    return _stacked(examples)


def _secrets(state: State, player: int) -> Floats:
    """What a perfect reader would say of this player."""
    hand, table = mask_of(state.hands[player]), laid(state.tables[player])
    gone = mask_of(state.dead) | laid(state.tables[1 - player])
    roads = find_roads(table, hand, gone, state.rules.goal)
    nearer, level = roads.used_at(roads.distance), roads.used_at(roads.distance + 1)
    takes = roads.takeable
    return flags(
        [hand, takes, takes & ~nearer & ~level, takes & nearer, takes & roads.used_at(1)]
    ).T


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
        [rival] = rng.choices([None, greedy.play, outs.play], weights=[3, 6, 1])
        rival_seat = rng.randrange(2)
        decisions: tuple[list[Decision], ...] = ([], [])
        while (seat := state.to_move) is not None:
            if rival and seat == rival_seat:
                state = state.play(rival(state.view(seat), rng))
            else:
                state = state.play(_explore(state, brain, rng, decisions[seat]))
        for seat, made in enumerate(decisions):
            result = {seat: WIN, None: DRAW}.get(state.winner, LOSS)
            examples += _in_hindsight(made, result)
    return _stacked(examples)


def _explore(state: State, brain: Brain, rng: Random, decisions: list[Decision]) -> Move:
    """Mostly a good move, and now and then any: the coach must know what bad ones cost."""
    view = state.view(state.mover)
    moves = hard.candidates(view)
    if len(moves) == 1 and view.phase is not Phase.FORCED:
        return moves[0]
    options = hard.weigh(view, moves, brain)
    whim = 0.1 if rng.random() < 0.12 else 0.006
    played = max(options, key=lambda option: option.score - whim * log(rng.expovariate(1)))
    position = hard.position_after(view, played.move)
    if played.features and position.offers_card:
        # With hindsight, there is no need to guess what the card was to the opponent.
        offer, truth = flags([mask_of([position.card])]), _secrets(state, 1 - state.mover).T
        [reply] = judge.replies_to(offer, truth)
        played = played._replace(features=played.features._replace(replies=reply))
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


def _batches(memory: deque[Lessons], rng: np.random.Generator, size: int) -> Iterator[Lessons]:
    for _ in range(BATCHES_A_ROUND if memory else 0):
        parts = []
        for task in rng.integers(len(memory), size=16):
            rows = rng.integers(len(memory[task][0]), size=size // 16)
            parts.append([column[rows] for column in memory[task]])
        yield tuple(np.concatenate(column, dtype=np.float32) for column in zip(*parts, strict=True))
