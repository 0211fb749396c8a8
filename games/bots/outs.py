"""The outs-counter: it keeps as many short roads to a win open as it can."""

from random import Random

import numpy as np

from games.conquian import DECK, Act, Move, Phase, View
from games.conquian.melds import cards_in

from . import greedy
from .masks import BIT, mask_of, tables_of


def play(view: View, rng: Random) -> Move:
    if view.phase in (Phase.CAMBIO, Phase.REFUSED):
        return greedy.play(view, rng)
    moves = [move for move in view.legal_moves() if move.act in (Act.PASS, Act.TAKE)]
    return moves[0] if len(moves) == 1 else moves[int(np.argmax(prospects(view, moves)))]


def prospects(view: View, moves: list[Move]) -> list[float]:
    assert view.player is not None
    assert view.centre
    table = mask_of(cards_in(view.tables[view.player]))
    gone = mask_of([*view.dead, *cards_in(view.tables[1 - view.player])])
    held = table | mask_of(view.hand) | BIT[view.centre]
    wins = tables_of(view.rules.goal)
    wins = wins[wins & (table | gone) == table]
    lacking = np.bitwise_count(wins & ~held)
    chance = 0.1 * max(view.stock_count, 1) / (len(DECK) - 2 * view.rules.hand_size)
    worth = chance**lacking
    found = []
    for move in moves:
        laid = mask_of(cards_in(move.melds))
        if move.act is Act.TAKE and move.card is None:
            found.append(float("inf"))
        else:
            found.append(worth[wins & (laid | BIT[move.card or view.centre]) == laid].sum())
    return found
