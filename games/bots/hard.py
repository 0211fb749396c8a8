"""The hard player: it guesses at the others' hands, judges where each move leads, and chooses."""

from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple

from games.conquian import Act, Move, Phase, View, fits

from . import guesser, judge, network, proofs
from .features import Features, describe
from .judge import DRAW, LOSS, WIN
from .masks import Floats
from .network import Weights
from .proofs import Outcome, wins_at_once

FORCED_SHARE = 0.8  # how often to expect an opponent to force a card when they can
_CERTAIN = {Outcome.WIN: WIN, Outcome.DRAW: DRAW, Outcome.LOSS: LOSS}


class Brain(NamedTuple):
    """The weights of the hard player's two networks."""

    guesser: Weights
    judge: Weights

    @staticmethod
    @cache
    def shipped() -> "Brain":
        return Brain(network.load("guesser"), network.load("judge"))

    def guess(self, view: View) -> Floats:
        return proofs.correct(view, guesser.guess(view, self.guesser))


class Option(NamedTuple):
    move: Move
    chances: Floats  # to win, draw and lose
    score: float  # the points to expect: 1 for a win, and an equal share of a draw
    features: Features | None = None  # what the judge saw, if the chances are its opinion


def play(view: View, rng: Random) -> Move:
    moves = candidates(view)
    return moves[0] if len(moves) == 1 else weigh(view, moves, Brain.shipped())[0].move


def candidates(view: View) -> list[Move]:
    """The moves worth weighing. Hard never peeks, and swaps only when it has nothing to take."""
    moves = [move for move in view.legal_moves() if move.act is not Act.PEEK]
    if any(move.act is Act.TAKE for move in moves):
        moves = [move for move in moves if move.act is not Act.SWAP]
    return proofs.narrow(view, moves) if len(moves) > 1 else moves


def weigh(view: View, moves: list[Move], brain: Brain) -> list[Option]:
    """The moves with their chances, best first. A proved outcome replaces the judge's estimate."""
    outcomes = {move: proofs.outcome(view, move) for move in moves}
    proved = [_option(view, move, _CERTAIN[end]) for move, end in outcomes.items() if end]
    judged = _ask_judge(view, [move for move in moves if not outcomes[move]], brain)
    options = proved + [_adjust_for_force(view, option, proved + judged) for option in judged]
    return sorted(
        options, key=lambda option: (wins_at_once(option.move), option.score), reverse=True
    )


def _ask_judge(view: View, moves: list[Move], brain: Brain) -> list[Option]:
    if not moves:
        return []
    features = describe(view, brain.guess(view), moves)

    # Where the outcome is known if nobody takes the card, use it instead of the judge's estimate
    # for that case.
    known = [_if_nobody_takes(view, move, brain) for move in moves]
    replies = features.replies.copy()
    replies[[chances is not None for chances in known], 0] = 0
    opinions, _ = judge.forward(brain.judge, features._replace(replies=replies))

    options = []
    for row, (move, chances) in enumerate(zip(moves, known, strict=True)):
        if chances is not None:
            opinions[row] += features.replies[row, 0] * chances
        seen = Features(*(part[row] for part in features))
        options.append(_option(view, move, opinions[row], seen))
    return options


def _view_when_offered(view: View) -> View:
    """The view that this player will have if the centre card reaches them."""
    assert view.player is not None
    assert view.offered_to is not None
    place = view.still_to_come.index(view.player)
    return replace(
        view,
        phase=Phase.OFFERED,
        passed=(*view.passed, view.offered_to, *view.still_to_come[:place]),
        offered_to=view.player,
        still_to_come=view.still_to_come[place + 1 :],
    )


def _if_nobody_takes(view: View, move: Move, brain: Brain) -> Floats | None:
    """The chances after the move if no opponent takes the card. None if the judge must estimate."""
    if proofs.comes_back(view, move):
        offer = _view_when_offered(view)
        return weigh(offer, candidates(offer), brain)[0].chances
    if move.act in (Act.TAKE, Act.PASS, Act.ALLOW) and (
        end := proofs.outcome_if_card_dies(view, move)
    ):
        return _CERTAIN[end]
    return None


def _adjust_for_force(view: View, option: Option, options: list[Option]) -> Option:
    """Blend a forceable pass's chances with the best take's, since it will usually be forced."""
    if option.move.act is not Act.PASS:
        return option
    assert view.player is not None
    takes = [each for each in options if each.move.act is Act.TAKE]
    if not (view.centre and view.hand and fits(view.centre, view.tables[view.player])):
        return option
    # If no take is among the options, every take has been proved to lose.
    forced = max(takes, key=lambda take: take.score).chances if takes else LOSS
    stands = (1 - FORCED_SHARE) ** (view.rules.players - 1)
    chances = stands * option.chances + (1 - stands) * forced
    return _option(view, option.move, chances, option.features)


def _option(view: View, move: Move, chances: Floats, features: Features | None = None) -> Option:
    win, draw, _ = chances.tolist()
    return Option(move, chances, win + draw / view.rules.players, features)
