"""The hint during a hand, and the review of a decision after it. Both see only the view."""

from enum import StrEnum, auto
from typing import NamedTuple

from games.conquian import Act, Move, View

from . import hard
from .hard import Brain
from .reasons import Kind, Reason, what_it_leaves, why

# The judge's opinions are estimates, so a smaller loss than this may be no loss at all.
LEAST_MISTAKE = 0.05


class Grade(StrEnum):
    BEST = auto()
    CLOSE = auto()
    MISTAKE = auto()


class Fault(StrEnum):
    MISSED_WIN = auto()
    FED_OPPONENT = auto()
    MISSED_FORCE = auto()
    NEEDLESS_FORCE = auto()
    MISSED_TAKE = auto()
    NEEDLESS_TAKE = auto()
    WRONG_CARD = auto()
    WRONG_MELDS = auto()


class Advice(NamedTuple):
    move: Move
    reason: Reason


class Verdict(NamedTuple):
    best: Move
    loss: float  # expected score given up, from 0 to 1
    grade: Grade
    fault: Fault | None  # only a mistake has one
    reason: Reason  # why the best move is better


def advise(view: View) -> Advice:
    """The hard player's move, and what it has over the next best idea."""
    if not view.my_move:
        raise ValueError("It is not this player's move.")
    options = hard.weigh(view, hard.candidates(view), Brain.shipped())
    best = options[0].move
    if hard.wins(best):
        return Advice(best, Reason(Kind.WINS))
    if best.act is Act.PASS and view.centre and not view.layouts():
        return Advice(best, Reason(Kind.NOTHING_TO_TAKE, (view.centre,)))
    if len(options) == 1:
        return Advice(best, Reason(Kind.ONLY_MOVE))
    reason = why(view, options[0], _runner_up(options))
    if reason.kind is Kind.BEST_CHANCES:  # mid-hand, what to watch for is more use than a number
        reason = what_it_leaves(view, best) or reason
    return Advice(best, reason)


def review(view: View, played: Move) -> Verdict | None:
    """Set a legal move beside the hard player's. None if there was nothing to decide."""
    moves = _alternatives(view, played)
    if len(moves) < 2:
        return None
    options = hard.weigh(view, moves, Brain.shipped())
    best, mine = options[0], next(option for option in options if option.move == played)
    if mine is best or hard.wins(played):
        return Verdict(played, 0.0, Grade.BEST, None, why(view, mine, _runner_up(options)))
    loss, reason = max(best.score - mine.score, 0.0), why(view, best, played)
    if loss < LEAST_MISTAKE and not hard.wins(best.move):
        return Verdict(best.move, loss, Grade.CLOSE, None, reason)
    return Verdict(best.move, loss, Grade.MISTAKE, _fault(best.move, played, reason), reason)


def _runner_up(options: list[hard.Option]) -> Move:
    """The next best move that is more than a regrouping of the best, if there is one."""
    best, *others = (option.move for option in options)
    return next((move for move in others if move[:2] != best[:2]), others[0])


def _alternatives(view: View, played: Move) -> list[Move]:
    """A cheat does not end a move, so a swap is set beside other swaps, and a peek is let be."""
    if played.act in (Act.PEEK, Act.SWAP):
        return [move for move in view.legal_moves() if move.act is played.act]
    return [move for move in view.legal_moves() if move.act not in (Act.PEEK, Act.SWAP)]


def _fault(best: Move, played: Move, reason: Reason) -> Fault:
    if reason.kind in (Kind.WINS, Kind.TURNS_WINNER):
        return Fault.MISSED_WIN
    if reason.kind is Kind.DENIES_WIN and played.act is Act.TAKE:
        return Fault.FED_OPPONENT
    match best.act, played.act:
        case Act.ALLOW, _:
            return Fault.NEEDLESS_FORCE
        case Act.FORCE, _:
            return Fault.MISSED_FORCE
        case Act.TAKE, Act.PASS:
            return Fault.MISSED_TAKE
        case Act.PASS, _:
            return Fault.NEEDLESS_TAKE
    if reason.kind is Kind.DENIES_CARD and played.act is Act.TAKE:
        return Fault.FED_OPPONENT
    return Fault.WRONG_MELDS if best.card == played.card else Fault.WRONG_CARD
