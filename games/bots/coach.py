"""The hint during a hand, and the review of a decision after it. Both see only the view."""

from enum import StrEnum, auto
from typing import NamedTuple

from games.conquian import Act, Move, View
from games.conquian.melds import cards_in

from . import hard, proofs
from .hard import Brain, Option
from .proofs import Outcome
from .reasons import Fact, Reason, why_best, why_better

# The judge's opinions are estimates, so a smaller loss than this may be no loss at all.
LEAST_MISTAKE = 0.05
DENIALS = (Fact.DENIES_SURE_WIN, Fact.DENIES_WIN, Fact.DENIES_FIT, Fact.DENIES_CARD)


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


class Comparison(NamedTuple):
    """A move that was played, ranked among the alternatives to it."""

    options: list[Option]  # best first
    played: Option
    loss: float
    grade: Grade


def advise(view: View) -> Advice:
    """The hard player's move, and the reason why it beats the next best."""
    if not view.my_move:
        raise ValueError("It is not this player's move.")
    swaps = [move for move in hard.candidates(view) if move.act is Act.SWAP]
    best, *others = rank(view, honest_moves(view) + swaps)
    if proofs.wins_at_once(best.move):
        return Advice(best.move, Reason(Fact.WINS))
    nothing_to_take = best.move.act is Act.PASS and not view.layouts()
    if view.centre and nothing_to_take and proofs.outcome(view, best.move) is not Outcome.WIN:
        return Advice(best.move, Reason(Fact.NOTHING_TO_TAKE, (view.centre,)))
    if not others and best.move.act is Act.TAKE:
        return Advice(best.move, Reason(Fact.ONLY_MOVE))
    return Advice(best.move, why_best(view, best, _next_best(best, others)))


def review(view: View, played: Move) -> Verdict | None:
    """Grade a legal move against hard's, with a reason. None if there was nothing to decide."""
    if (found := compare(view, played)) is None:
        return None
    if found.grade is Grade.BEST:
        others = [option for option in found.options if option is not found.played]
        reason = why_best(view, found.played, _next_best(found.played, others))
        return Verdict(played, 0.0, Grade.BEST, None, reason)
    best = found.options[0]
    reason = why_better(view, best, found.played)
    fault = _fault(view, best.move, played, reason) if found.grade is Grade.MISTAKE else None
    return Verdict(best.move, found.loss, found.grade, fault, reason)


def compare(view: View, played: Move) -> Comparison | None:
    """Grade a legal move, without looking for a reason. None if there was nothing to decide."""
    moves = _alternatives(view, played)
    if len(moves) < 2:
        return None
    options = rank(view, moves)
    best, mine = options[0], next(option for option in options if option.move == played)
    outcome = proofs.outcome(view, played)
    if mine is best or (outcome and outcome is proofs.outcome(view, best.move)):
        return Comparison(options, mine, 0.0, Grade.BEST)
    loss = max(best.score - mine.score, 0.0)
    mistake = loss >= LEAST_MISTAKE or _proved_worse(view, best.move, played)
    return Comparison(options, mine, loss, Grade.MISTAKE if mistake else Grade.CLOSE)


def rank(view: View, moves: list[Move]) -> list[Option]:
    """The moves as hard scores them, best first. A proof decides between equal scores."""
    options, left = hard.weigh(view, moves, Brain.shipped()), proofs.narrow(view, moves)
    return sorted(options, key=lambda option: option.move not in left)


def honest_moves(view: View) -> list[Move]:
    """The legal moves other than card shark's cheats."""
    return [move for move in view.legal_moves() if move.act not in (Act.PEEK, Act.SWAP)]


def _proved_worse(view: View, best: Move, played: Move) -> bool:
    """Whether the played move misses a sure win, or needlessly hands one to an opponent.

    Either is a mistake, however small the loss that the judge estimates.
    """
    outcome, instead = proofs.outcome(view, best), proofs.outcome(view, played)
    if outcome is Outcome.WIN or (instead is Outcome.LOSS and outcome is not Outcome.LOSS):
        return True
    return bool(proofs.sure_winners(view, played)) and not proofs.sure_winners(view, best)


def _next_best(best: Option, others: list[Option]) -> Option:
    """The next best move that is more than a regrouping of the best, if there is one."""
    return next((other for other in others if other.move[:2] != best.move[:2]), [*others, best][0])


def _alternatives(view: View, played: Move) -> list[Move]:
    """The moves to compare the played one with, itself included.

    A cheat does not end the player's turn, so a peek is not judged and a swap is compared with the
    other swaps. A swap can break up a winning hand, so it is also compared with any winning take.
    """
    if played.act is Act.SWAP:
        moves = view.legal_moves()
        return [move for move in moves if move.act is Act.SWAP or proofs.wins_at_once(move)]
    return [] if played.act is Act.PEEK else honest_moves(view)


def _fault(view: View, best: Move, played: Move, reason: Reason) -> Fault:
    if proofs.outcome(view, best) is Outcome.WIN:
        return Fault.MISSED_WIN
    if reason.kind in DENIALS and played.act is Act.TAKE:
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
    kept = played.card != best.card and played.card not in cards_in(best.melds)
    return Fault.WRONG_CARD if kept else Fault.WRONG_MELDS
