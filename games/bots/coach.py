"""The hint, and the review of a decision after the hand."""

from enum import StrEnum, auto
from random import Random
from typing import NamedTuple

from games.conquian import Act, Move, View

from . import outs
from .reasons import Kind, Reason


class Grade(StrEnum):
    BEST = auto()
    CLOSE = auto()
    MISTAKE = auto()


class Fault(StrEnum):
    MISSED_WIN = auto()
    FED_OPPONENT = auto()
    MISSED_FORCE = auto()


class Advice(NamedTuple):
    move: Move
    reason: Reason


class Verdict(NamedTuple):
    best: Move
    loss: float  # expected score given up, from 0 to 1
    grade: Grade
    fault: Fault | None
    reason: Reason  # why the best move is better


def advise(view: View) -> Advice:
    move = outs.play(view, Random(0))
    wins = move.act is Act.TAKE and move.card is None
    return Advice(move, Reason(Kind.WINS if wins else Kind.BEST_CHANCES))


def review(view: View, played: Move) -> Verdict | None:
    if len(view.legal_moves()) < 2:
        return None
    best, reason = advise(view)
    if played == best:
        return Verdict(best, 0.0, Grade.BEST, None, reason)
    if reason.kind is Kind.WINS and (played.card or played.act is not Act.TAKE):
        return Verdict(best, 0.5, Grade.MISTAKE, Fault.MISSED_WIN, reason)
    return Verdict(best, 0.0, Grade.CLOSE, None, reason)
