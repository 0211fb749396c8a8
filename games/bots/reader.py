"""Reading the opponent: what their passes, throws and melds say about the cards they hide.

A small network looks at each card beside its neighbours in runs and sets. One set of weights
serves all forty cards, so what it learns about one it knows about the rest.
"""

from collections.abc import Callable
from enum import IntEnum

import numpy as np

from games.conquian import DECK, Act, View

from .masks import PLACE, WHOLE_DECK, Floats, fitting, flags, laid, mask_of
from .network import Weights, layer


class Guess(IntEnum):
    """The rows of a reading. Each gives, for every card, the chance that the opponent…"""

    HOLDS = 0
    CAN_TAKE = 1
    LOSES_BY = 2  # can take it, but would end up further from winning
    NEEDS = 3  # can take it, and would end up nearer
    WINS_WITH = 4


def _relations() -> Floats:
    """Whom each card listens to: itself, two below and two above, its number, the whole deck."""
    suits, ranks = np.divmod(np.arange(len(DECK)), 10)
    same_suit = suits[:, None] == suits
    gap = ranks[:, None] - ranks
    relations = [same_suit & (gap == step) for step in (0, -2, -1, 1, 2)]
    relations += [(~same_suit & (gap == 0)) / 2, np.full(gap.shape, 0.05)]
    return np.stack(relations, axis=1).reshape(-1, len(DECK)).astype(np.float32)


_RELATIONS = _relations()
_HEARD = len(_RELATIONS) // len(DECK)
_CLUES, _WIDTH = 17, 24
SHAPES = [
    (_CLUES * _HEARD, _WIDTH),
    (_WIDTH * _HEARD, _WIDTH),
    (_WIDTH * _HEARD, _WIDTH),
    (_WIDTH * _HEARD, _WIDTH),
    (_WIDTH, len(Guess)),
]


def read(view: View, weights: Weights) -> Floats:
    """The chance of each `Guess` for each card."""
    reading: Floats = forward(weights, clues(view)[None])[0][0].T
    reading[Guess.HOLDS] *= flags(unseen(view))
    if view.stock_top:
        reading[Guess.HOLDS, PLACE[view.stock_top]] = 0
    reading *= flags(WHOLE_DECK & ~out_of_play(view))
    return reading


def out_of_play(view: View) -> int:
    return mask_of(view.dead) | sum(map(laid, view.tables))


def unseen(view: View) -> int:
    """The cards in the stock or in the opponent's hand."""
    return WHOLE_DECK & ~out_of_play(view) & ~mask_of([*view.hand, view.centre])


def clues(view: View) -> Floats:
    """What is known of each card, as one row of numbers a card."""
    assert view.player is not None
    them = 1 - view.player
    passed = passed_before = thrown = thrown_before = taken = given = 0
    for event in view.history:
        if event.player != them:
            given |= mask_of([event.card]) if event.act is Act.GIVE else 0
        elif event.act is Act.PASS:
            passed |= mask_of([event.card])
        elif event.act is Act.THROW:
            thrown, thrown_before = mask_of([event.card]), thrown_before | thrown
        elif event.act is Act.TAKE:
            # A take changes what they can use, so older passes say less.
            passed, passed_before = 0, passed_before | passed
            taken |= mask_of([event.card])
    hidden, table, held = unseen(view), view.tables[them], view.hand_counts[them]
    places = [hidden, mask_of([*view.hand, view.centre]), laid(table), fitting(table)]
    acts = [passed, passed_before, thrown, thrown_before, taken, given & hidden]
    counts = [
        held / 5,
        1 / (1 + held),
        held / max(held + view.stock_count, 1),
        view.stock_count / 20,
        taken.bit_count() / 3,
        view.rules.hand_size - 10,
        view.cheated[them],
    ]
    rows = np.empty((len(DECK), _CLUES), np.float32)
    rows[:, : -len(counts)] = flags(places + acts).T
    rows[:, -len(counts) :] = counts
    return rows


def forward(weights: Weights, clues: Floats) -> tuple[Floats, Callable[[Floats], Weights]]:
    """Guess for many views at once. Also gives the way from errors to the weights' slopes."""
    signal, backs = clues, []
    for matrix in weights[:-1]:
        heard = (_RELATIONS @ signal).reshape(len(clues), len(DECK), -1)
        signal, back = layer(matrix, heard)
        backs.append(back)
    odds, last_back = layer(weights[-1], signal, last=True)

    def slopes_of(errors: Floats) -> Weights:
        slopes: Weights = []
        slope = last_back(errors, slopes)
        for back in reversed(backs):
            slope = _RELATIONS.T @ back(slope, slopes).reshape(len(clues), len(_RELATIONS), -1)
        return slopes[::-1]

    return (1 + np.tanh(odds / 2)) / 2, slopes_of  # the logistic curve, safe from overflow
