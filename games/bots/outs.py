"""The outs-counter, a second baseline: it keeps as many short ways to win open as it can."""

from math import inf
from random import Random

import numpy as np

from games.conquian import DECK, Act, Move, View

from . import greedy
from .masks import laid, mask_of, out_of_play, tables_of


def play(view: View, rng: Random) -> Move:
    moves = takes_and_pass(view)
    if len(moves) < 2:
        return greedy.play(view, rng)
    return max(moves, key=prospects(view, moves).__getitem__)


def takes_and_pass(view: View) -> list[Move]:
    return [move for move in view.legal_moves() if move.act in (Act.PASS, Act.TAKE)]


def prospects(view: View, moves: list[Move]) -> dict[Move, float]:
    """For each move, the sum of q ** (cards lacking) over the winning tables still possible."""
    assert view.player is not None
    table = laid(view.tables[view.player])
    gone = out_of_play(view) & ~table
    held = table | mask_of([*view.hand, view.centre])
    wins = tables_of(view.rules.goal)
    wins = wins[wins & (table | gone) == table]
    whole_stock = len(DECK) - view.rules.players * view.rules.hand_size
    q = 0.1 * max(view.stock_count, 1) / whole_stock
    worth = q ** np.bitwise_count(wins & ~held)

    def prospect(move: Move) -> float:
        if move.act is Act.TAKE and move.card is None:
            return inf
        down, lost = laid(move.melds), mask_of([move.card or view.centre])
        return float(worth[wins & (down | lost) == down].sum())

    return {move: prospect(move) for move in moves}
