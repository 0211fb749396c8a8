"""Training the hard player's networks: each round plays practice hands and learns from them."""

from collections import deque
from collections.abc import Collection, Iterator
from concurrent.futures import Executor
from copy import deepcopy
from functools import partial

import numpy as np

from games.bots import guesser, judge
from games.bots.features import Features
from games.bots.hard import Brain
from games.bots.network import Learner

from .practice import Examples, practise

HANDS_A_TASK = 100
TASKS_A_ROUND = 20
BATCHES_A_ROUND = 250
HANDS_A_ROUND = HANDS_A_TASK * TASKS_A_ROUND


def fit(
    pool: Executor, brain: Brain, names: Collection[str], rounds: int, seed: int
) -> Iterator[Brain]:
    """Train the named networks of a brain, and yield the brain after each round."""
    rng = np.random.default_rng(seed)
    learners = {name: Learner(getattr(brain, name), trail=_STEPS_AVERAGED[name]) for name in names}
    memory: deque[dict[str, Examples]] = deque()
    for number in range(rounds):
        # The prefix differs from the arena's, so that the arena never uses a deal that a network
        # learned from.
        seeds = [f"practice {seed} {number} {task}" for task in range(TASKS_A_ROUND)]
        memory.extend(pool.map(partial(practise, brain, HANDS_A_TASK), seeds))
        while len(memory) > TASKS_A_ROUND * (1 + 0.8 * number):  # forget the clumsy early hands
            memory.popleft()
        for name, learner in learners.items():
            examples = [task[name] for task in memory]
            for _ in range(BATCHES_A_ROUND):
                _STEPS[name](learner, examples, rng, 1 - number / rounds)
        brain = brain._replace(**{name: deepcopy(each.average) for name, each in learners.items()})
        yield brain


def _teach_guesser(
    learner: Learner, examples: list[Examples], rng: np.random.Generator, pace: float
) -> None:
    clues, truth = _batch(examples, rng, size=64)
    guesses, slopes_of = guesser.forward(learner.weights, clues)
    learner.step(slopes_of(guesses - truth), rate=0.002 * pace)


def _teach_judge(
    learner: Learner, examples: list[Examples], rng: np.random.Generator, pace: float
) -> None:
    *features, truth = _batch(examples, rng, size=256)
    chances, slopes_of = judge.forward(learner.weights, Features(*features))
    learner.step(slopes_of(chances - truth), rate=0.002 * pace)


_STEPS = {"guesser": _teach_guesser, "judge": _teach_judge}
_STEPS_AVERAGED = {"guesser": 500, "judge": 2000}


def _batch(examples: list[Examples], rng: np.random.Generator, size: int) -> Examples:
    parts = []
    for task in rng.integers(len(examples), size=16):
        rows = rng.integers(len(examples[task][0]), size=size // 16)
        parts.append([column[rows] for column in examples[task]])
    return tuple(np.concatenate(column, dtype=np.float32) for column in zip(*parts, strict=True))
