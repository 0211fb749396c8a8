"""What a player still needs in order to win, worked out exactly.

`roads.py` estimates the same thing, faster, for the judge. The coach needs the exact answer,
because its reasons must be true.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.conquian import Act, Move, View

from .masks import WHOLE_DECK, Masks, laid, mask_of, tables_with, unseen


class Needs(NamedTuple):
    takes: int | None = None  # the fewest that can win; None if no hidden cards would do
    draws: int = 0  # the cards that can be the first of those takes
    used: int = 0  # the cards in hand that one of those shortest ways lays down
    ways: int = 0  # how many different sets of so few cards would win


def needs_after(view: View, move: Move) -> Needs:
    """What the player needs after the move.

    A gift or a swap brings in an unknown card, so for those this gives the needs of the present
    hand.
    """
    assert view.player is not None
    table = laid(move.melds or view.tables[view.player])
    thrown = mask_of([move.card]) if move.act is Act.TAKE else 0
    return find_needs(table, mask_of(view.hand) & ~table & ~thrown, unseen(view), view.rules.goal)


def find_needs(table: int, hand: int, to_come: int, goal: int) -> Needs:
    held = table | hand
    if not (steps := _steps_to_win(table, held, to_come, goal)):
        return Needs()
    firsts = wins = steps[-1]
    for earlier in reversed(steps[:-1]):
        firsts = earlier[_within(earlier, firsts).any(axis=1)]
    ways = np.unique(wins & ~held).size
    return Needs(len(steps), _union(firsts) & ~held, _union(wins) & hand, ways)


def shortest_ways(table: int, hand: int, goal: int) -> list[int]:
    """Each of the smallest sets of cards that would win if they came, wherever they are now."""
    held = table | hand
    steps = _steps_to_win(table, held, WHOLE_DECK, goal)
    return sorted(set((steps[-1] & ~held).tolist())) if steps else []


def _steps_to_win(table: int, held: int, to_come: int, goal: int) -> list[Masks]:
    """The tables that one take can lay, then two, and so on. The last are only those that win."""
    tables = tables_with(table, without=~(held | to_come), up_to=goal)
    lacking = np.bitwise_count(tables & ~held)

    # A card must be melded as soon as it is taken, so each take's table contains the previous one.
    steps = [tables[lacking == 1]]
    while steps[-1].size:
        wins = steps[-1][np.bitwise_count(steps[-1]) == goal]
        if wins.size:
            return [*steps[:-1], wins]
        later = tables[lacking == len(steps) + 1]
        steps.append(later[_within(steps[-1], later).any(axis=0)])
    return []


def _within(small: Masks, large: Masks) -> NDArray[np.bool]:
    inside: NDArray[np.bool] = small[:, None] & ~large == 0
    return inside


def _union(tables: Masks) -> int:
    return int(np.bitwise_or.reduce(tables))
