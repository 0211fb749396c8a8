"""The hard player: it reads the opponent, judges where each move leads, and makes the best."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from games.conquian import Act, Move, Phase, View, fits, layouts
from games.conquian.melds import cards_in

from . import judge, network, reader
from .judge import DRAW, WIN, Features, Next, Position
from .masks import Floats
from .network import Weights

POINTS = WIN + DRAW / 2
FORCED_SHARE = 0.8  # how often to expect the opponent to force a card when they can


class Brain(NamedTuple):
    reader: Weights
    judge: Weights

    @classmethod
    def shipped(cls) -> "Brain":
        return cls(network.load("reader"), network.load("judge"))


class Option(NamedTuple):
    move: Move
    chances: Floats  # to win, draw and lose
    features: Features | None = None  # what the judge saw, if the chances are its opinion

    @property
    def score(self) -> float:
        return float(self.chances @ POINTS)


def play(view: View, rng: Random) -> Move:
    return best_move(view)


def best_move(view: View) -> Move:
    moves = candidates(view)
    return moves[0] if len(moves) == 1 else weigh(view, moves, Brain.shipped())[0].move


def candidates(view: View) -> list[Move]:
    """The moves worth weighing. The one cheat is kept for a swap, when there is nothing to take."""
    moves = view.legal_moves()
    if win := next((move for move in moves if wins(move)), None):
        return [win]
    can_take = any(move.act is Act.TAKE for move in moves)
    spurned = (Act.PEEK, Act.SWAP) if can_take else (Act.PEEK,)
    return [move for move in moves if move.act not in spurned]


def weigh(view: View, moves: list[Move], brain: Brain) -> list[Option]:
    """The moves with their chances, best first."""
    positions = [position_after(view, move) for move in moves]
    features = judge.describe(view, reader.read(view, brain.reader), positions)
    chances, _ = judge.forward(brain.judge, features)
    options = [
        Option(move, chances[row], Features(*(part[row] for part in features)))
        for row, move in enumerate(moves)
    ]
    options = [_settled(view, *pair, brain) for pair in zip(options, positions, strict=True)]
    options = _allowing_for_force(view, options)
    return sorted(options, key=lambda option: (wins(option.move), option.score), reverse=True)


def position_after(view: View, move: Move) -> Position:
    assert view.player is not None
    table = view.tables[view.player]
    match move.act:
        case Act.TAKE:
            return Position(move.melds, move.card, Next.THEY_CHOOSE)
        case Act.PASS if view.phase is Phase.TURNED:
            return Position(table, view.centre, Next.THEY_CHOOSE)
        case Act.PASS:
            return Position(table, view.centre, Next.I_TURN)
        case Act.FORCE:
            return Position(table, view.centre, Next.THEY_TAKE)
        case Act.ALLOW:
            return Position(table, view.centre, Next.THEY_TURN)
        case Act.SWAP:
            return Position(table, move.card, Next.I_SWAP)
        case Act.GIVE:
            return Position(table, move.card, Next.CARDS_CROSS)
    raise ValueError(f"Not a move that can be weighed: {move}")


def wins(move: Move) -> bool:
    return move.act is Act.TAKE and move.card is None


def if_allowed(view: View) -> View | None:
    """The choice that comes back to this player if they allow a pass. None if the card dies."""
    sources = [event.player for event in view.history if event.act in (Act.TURN, Act.THROW)]
    return None if view.player in sources[-1:] else replace(view, phase=Phase.OFFERED)


def turns_winner(view: View, move: Move) -> bool:
    """Whether the player turns the next card, has seen it, and wins with it."""
    assert view.player is not None
    if view.stock_top is None or position_after(view, move).next is not Next.I_TURN:
        return False
    return any(layouts([*cards_in(view.tables[view.player]), *view.hand, view.stock_top]))


def _settled(view: View, option: Option, position: Position, brain: Brain) -> Option:
    """Overrule the judge where what follows is certain."""
    move = option.move
    if wins(move) or turns_winner(view, move):
        return Option(move, WIN)
    if move.act is Act.ALLOW and (offer := if_allowed(view)):
        return Option(move, weigh(offer, candidates(offer), brain)[0].chances)
    if position.next in (Next.I_TURN, Next.THEY_TURN) and not view.stock_count:
        return Option(move, DRAW)
    return option


def _allowing_for_force(view: View, options: list[Option]) -> list[Option]:
    """A pass that can be forced mostly ends as the best take would."""
    assert view.player is not None
    takes = [option for option in options if option.move.act is Act.TAKE]
    if not (takes and view.centre and view.hand and fits(view.centre, view.tables[view.player])):
        return options
    forced = max(takes, key=lambda option: option.score).chances
    return [
        option._replace(chances=FORCED_SHARE * forced + (1 - FORCED_SHARE) * option.chances)
        if option.move.act is Act.PASS
        else option
        for option in options
    ]
