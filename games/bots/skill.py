"""A finished hand from one player's side: what their choices did, and what luck did.

Chances are expected scores, judged from that player's own view. They start at an equal share and
end at the result, so that: result = equal share + luck - score given up.
"""

from collections.abc import Iterable
from enum import StrEnum, auto
from math import exp
from typing import NamedTuple

import numpy as np

from games.conquian import Move, State, View

from .arena import points_for
from .coach import Grade, Verdict, compare, honest_moves, rank, review

# The mean score that each level gives up in a hand against hard, by the number of players.
# `python -m tests.bench.skill` measures it, and must be run again when any level changes.
GIVEN_UP = {
    2: {"easy": 0.21, "medium": 0.12, "hard": 0.0},
    3: {"easy": 0.19, "medium": 0.09, "hard": 0.0},
    4: {"easy": 0.14, "medium": 0.06, "hard": 0.0},
}
WELL_PLAYED = 0.08  # a hand with no mistake may still give up too much in close choices


class Step(NamedTuple):
    """The deal, or one move by anybody."""

    chances: float  # the player's chances after this step
    choice: float  # the part of the change that the player chose: never above 0
    luck: float  # the rest: the cards, and what the others did with theirs
    verdict: Verdict | None = None  # only the player's real decisions have one

    @property
    def grade(self) -> Grade | None:
        return self.verdict.grade if self.verdict else None


class Summary(StrEnum):
    WON_WELL = auto()
    WON_LUCKILY = auto()
    DREW_WELL = auto()
    UNLUCKY = auto()
    CHOICES_COST_MORE = auto()
    CARDS_COST_MORE = auto()
    NO_CHOICES = auto()
    CUT_SHORT = auto()


class HandReview(NamedTuple):
    steps: tuple[Step, ...]  # the deal, then each move: `steps[n]` goes with move number n
    result: float | None  # 1, an equal share or 0; None if the hand was not played out

    @property
    def given_up(self) -> float:
        """The measure of skill: the expected score lost at real decisions. Less is better."""
        return sum(abs(step.choice) for step in self.steps)

    @property
    def luck(self) -> float:
        return sum(step.luck for step in self.steps)

    @property
    def summary(self) -> Summary:
        if self.result is None:
            return Summary.CUT_SHORT
        if not any(step.verdict for step in self.steps):
            return Summary.NO_CHOICES
        faultless = all(step.grade is not Grade.MISTAKE for step in self.steps)
        well = faultless and self.given_up < WELL_PLAYED
        if self.result == 1:
            return Summary.WON_WELL if well else Summary.WON_LUCKILY
        if well:
            return Summary.DREW_WELL if self.result else Summary.UNLUCKY
        return Summary.CARDS_COST_MORE if -self.luck > self.given_up else Summary.CHOICES_COST_MORE


def review_hand(dealt: State, moves: Iterable[Move], player: int) -> HandReview:
    """Split each change in one player's chances through a hand into choice and luck.

    The chances are judged only when it is this player's move and at the end. In between they do not
    change.
    """
    share = 1 / dealt.rules.players
    chances = _chances(dealt, player, share)
    state, steps = dealt, [Step(chances, 0.0, chances - share)]
    for move in moves:
        verdict = review(state.view(player), move) if state.to_move == player else None
        loss = min(verdict.loss, chances) if verdict else 0.0
        state, left = state.play(move), chances - loss
        chances = _chances(state, player, left)
        steps.append(Step(chances, -loss, chances - left, verdict))
    return HandReview(tuple(steps), points_for(player, state) if state.to_move is None else None)


class Mark(NamedTuple):
    """The part of a review that is kept for every hand."""

    given_up: float
    worst_loss: float  # what the worst mistake cost, or 0 if there was none
    worst_move: int  # how many moves came before it


def mark_hand(dealt: State, moves: Iterable[Move], player: int) -> Mark:
    """The same losses that `review_hand` finds, far sooner, since it judges only real decisions."""
    state, losses, worst = dealt, [], (0.0, 0)
    for number, move in enumerate(moves):
        if state.to_move == player and (found := compare(view := state.view(player), move)):
            losses.append(found.loss and min(found.loss, best_chances(view)))
            if found.grade is Grade.MISTAKE:
                worst = max(worst, (losses[-1], number))
        state = state.play(move)
    return Mark(sum(losses, 0.0), *worst)


def _chances(state: State, player: int, otherwise: float) -> float:
    if state.to_move is None:
        return points_for(player, state)
    if state.to_move != player:
        return otherwise
    return best_chances(state.view(player))


def best_chances(view: View) -> float:
    """The chances of the player who is to move, if they choose as the coach would."""
    return min(rank(view, honest_moves(view))[0].score, 1.0)


def accuracy(given_up: float) -> int:
    """The score given up in a hand, as a percentage where 100 is faultless.

    Luck can give back what a choice lost, and so a hand can give up more than 1. This falls by
    about a point for each hundredth at first, and then ever more slowly towards 0.
    """
    return round(100 * exp(-given_up))


class Standard(StrEnum):
    BELOW_EASY = auto()
    EASY = auto()
    ABOVE_EASY = auto()
    MEDIUM = auto()
    ABOVE_MEDIUM = auto()
    HARD = auto()


def place_on_scale(given_up: float, players: int = 2) -> float:
    """Where a mean of `HandReview.given_up` falls: easy is 1, medium 2 and hard 3, down to 0."""
    level = GIVEN_UP[players]
    marks = [level["hard"], level["medium"], level["easy"], 2 * level["easy"] - level["medium"]]
    return float(np.interp(given_up, marks, [3, 2, 1, 0]))


def standard_of(given_up: float, players: int = 2) -> Standard:
    """The standard at the half step of the scale that is nearest to this mean score given up."""
    return list(Standard)[max(round(2 * place_on_scale(given_up, players)) - 1, 0)]
