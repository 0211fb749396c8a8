"""Fitting the hard player's networks: each round plays practice hands and learns from them."""

from collections import deque
from collections.abc import Collection, Iterator
from concurrent.futures import Executor
from copy import deepcopy
from functools import partial
from math import log
from random import Random
from typing import NamedTuple

import numpy as np

from games.conquian import DECK, PLAYER_COUNTS, Act, HouseRules, Move, Phase, State, hand_sizes_for

from . import easy, greedy, guesser, hard, judge, medium, outs, proofs
from .arena import shuffled
from .features import Features, replies_to
from .hard import Brain, Option
from .judge import DRAW, LOSS, WIN
from .masks import Floats, flags, laid, mask_of
from .network import Learner
from .players import Bot
from .roads import find_roads

HANDS_A_TASK = 100
TASKS_A_ROUND = 20
BATCHES_A_ROUND = 250
HANDS_A_ROUND = HANDS_A_TASK * TASKS_A_ROUND
# The λ of TD(λ): how much a position's target depends on what happened after the next position.
TD_LAMBDA = 0.5

Examples = tuple[Floats, ...]  # a network's inputs and then its right answers, one row an example


class Recipe(NamedTuple):
    shapes: list[tuple[int, int]]
    batch: int  # the examples in one step
    trail: int  # the steps that the saved weights are an average of


RECIPES = {
    "guesser": Recipe(guesser.SHAPES, batch=64, trail=500),
    "judge": Recipe(judge.SHAPES, batch=256, trail=2000),
}


def fit(
    pool: Executor, brain: Brain, names: Collection[str], rounds: int, seed: int
) -> Iterator[Brain]:
    """Train the named networks of a brain, and yield the brain after each round."""
    rng = np.random.default_rng(seed)
    learners = {name: Learner(getattr(brain, name), RECIPES[name].trail) for name in names}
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
                *inputs, truth = _batch(examples, rng, RECIPES[name].batch)
                if name == "judge":
                    answers, slopes_of = judge.forward(learner.weights, Features(*inputs))
                else:
                    answers, slopes_of = guesser.forward(learner.weights, *inputs)
                learner.step(slopes_of(answers - truth), rate=0.002 * (1 - number / rounds))
        brain = brain._replace(**{name: deepcopy(each.average) for name, each in learners.items()})
        yield brain


def _batch(examples: list[Examples], rng: np.random.Generator, size: int) -> Examples:
    parts = []
    for task in rng.integers(len(examples), size=16):
        rows = rng.integers(len(examples[task][0]), size=size // 16)
        parts.append([column[rows] for column in examples[task]])
    return tuple(np.concatenate(column, dtype=np.float32) for column in zip(*parts, strict=True))


class Decision(NamedTuple):
    phase: Phase
    best: Option
    played: Option


def practise(brain: Brain, hands: int, seed: str) -> dict[str, Examples]:
    """Play some hands, and give each network's examples under its name."""
    rng = Random(seed)
    for_guesser: list[Examples] = []
    for_judge: list[Examples] = []
    for _ in range(hands):
        state = shuffled(rng, _random_rules(rng))
        rival, my_seat = _random_rival(rng, state.rules), rng.randrange(state.rules.players)
        decisions: list[list[Decision]] = [[] for _ in state.hands]
        while (seat := state.to_move) is not None:
            if rival and seat != my_seat:
                state = state.play(rival(state.view(seat), rng))
            else:
                state = state.play(_explore(state, brain, rng, decisions[seat], for_guesser))
        for seat, made in enumerate(decisions):
            result = {seat: WIN, None: DRAW}.get(state.winner, LOSS)
            for_judge += _judge_examples(made, result)
    return {"guesser": _stacked(for_guesser), "judge": _stacked(for_judge)}


def _random_rules(rng: Random) -> HouseRules:
    """Choose the rules of a hand: mostly those that the site offers first for that many players."""
    [players] = rng.choices(PLAYER_COUNTS, weights=[3, 4, 3])
    most_down = rng.random() < (0.4 if players == 4 else 0.12)
    if rng.random() < 0.75:
        return HouseRules(10 if players == 2 else 8, False, players > 2, players, most_down)
    size = rng.choice(hand_sizes_for(players))
    return HouseRules(size, rng.random() < 0.3, rng.random() < 0.3, players, most_down)


def _random_rival(rng: Random, rules: HouseRules) -> Bot | None:
    """Choose the player for the other seats. None means hard itself."""
    rivals = [None, greedy.play, outs.play, medium.play, easy.play]
    return rng.choices(rivals, [12, 6, 1, 0.5, 0.5] if rules.players == 2 else [3, 14, 1, 1, 1])[0]


def _explore(
    state: State, brain: Brain, rng: Random, decisions: list[Decision], for_guesser: list[Examples]
) -> Move:
    """Choose a move with some noise, and add to `decisions` and to the guesser's examples.

    Now and then the noise is large, because the coach must know what bad moves cost.
    """
    view = state.view(state.mover)
    moves = hard.candidates(view)
    if len(moves) == 1 and view.phase is not Phase.FORCED:
        return moves[0]
    options = hard.weigh(view, moves, brain)
    noise = 0.1 if rng.random() < 0.1 else 0.005
    played = max(options, key=lambda option: option.score - noise * log(rng.expovariate(1)))

    others = state.rules.others(state.mover)
    queue = proofs.offer(view, played.move).to
    truths = np.zeros((len(others), len(guesser.Guess), len(DECK)), np.float32)
    studied = rng.choice(others)
    for seat, other in enumerate(others):
        if other in queue or other == studied:
            truths[seat] = _perfect_guesses(state, other)
    for_guesser.append((guesser.clues(view, studied), truths[others.index(studied)].T))

    more_to_come = others[0] != view.offered_to or proofs.comes_back(view, played.move)
    if played.move.act is Act.ALLOW and more_to_come:
        played = played._replace(features=None)  # the card may yet be forced, or be mine
    if played.features and queue:
        # With hindsight, there is no need to guess what the card was to the others.
        offer = flags([mask_of([played.move.card or view.centre])])
        [reply] = replies_to(offer, np.isin([others], queue), truths)
        played = played._replace(features=played.features._replace(replies=reply))
    decisions.append(Decision(view.phase, options[0], played))
    return played.move


def _perfect_guesses(state: State, player: int) -> Floats:
    """What a perfect guesser would say of this player."""
    hand, table = mask_of(state.hands[player]), laid(state.tables[player])
    gone = mask_of(state.dead) | sum(map(laid, state.tables)) & ~table
    roads = find_roads(table, hand, gone, state.rules.goal)
    nearer, level = roads.used_at(roads.distance), roads.used_at(roads.distance + 1)
    takes = roads.takeable
    return flags([hand, takes, takes & ~nearer & ~level, takes & nearer, takes & roads.used_at(1)])


def _judge_examples(decisions: list[Decision], result: Floats) -> Iterator[Examples]:
    """Yield the judge's examples, with TD(λ) targets worked back from the result.

    A target is corrected for the exploratory moves that followed its position.
    """
    worth, overruled = result, False
    for phase, best, played in reversed(decisions):
        if played.features and not overruled:
            yield *played.features, worth
        worth = best.chances + TD_LAMBDA * (worth - played.chances)
        overruled = phase is Phase.FORCED  # the pass before this was forced, so it gives no example


def _stacked(examples: list[Examples]) -> Examples:
    # Half precision is plenty for examples, and there are millions to keep.
    return tuple(np.array(column, np.float16) for column in zip(*examples, strict=True))
