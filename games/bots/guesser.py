"""The guesser: a network that guesses an opponent's hand from their passes, throws and melds.

It looks at each card together with its neighbours in runs and sets. The same weights serve all
forty cards and every opponent, so what it learns about one applies to the rest.
"""

from collections.abc import Callable
from enum import IntEnum
from math import comb

import numpy as np

from games.conquian import DECK, Act, View

from .masks import (
    WHOLE_DECK,
    Floats,
    fitting,
    flags,
    laid,
    mask_of,
    out_of_play,
    tables_with,
    unseen,
)
from .network import Weights, layer


class Guess(IntEnum):
    """The rows of the guesses. Each gives, for every card, the chance that an opponent…"""

    HOLDS = 0
    CAN_TAKE = 1
    LOSES_BY = 2  # can take it, but would end up further from winning
    NEEDS = 3  # can take it, and would end up nearer
    WINS_WITH = 4


def _relations() -> Floats:
    """The matrix that gathers, for each card, the inputs of the cards related to it.

    Those are the card itself, the two below and the two above it in its suit, the others of its
    number, and the whole deck.
    """
    suits, ranks = np.divmod(np.arange(len(DECK)), 10)
    same_suit = suits[:, None] == suits
    gap = ranks[:, None] - ranks
    relations = [same_suit & (gap == step) for step in (0, -2, -1, 1, 2)]
    relations += [(~same_suit & (gap == 0)) / 2, np.full(gap.shape, 0.05)]
    return np.stack(relations, axis=1).reshape(-1, len(DECK)).astype(np.float32)


_RELATIONS = _relations()
_RELATION_COUNT = len(_RELATIONS) // len(DECK)
_CLUES, _WIDTH = 23, 24
SHAPES = [
    (_CLUES * _RELATION_COUNT, _WIDTH),
    (_WIDTH * _RELATION_COUNT, _WIDTH),
    (_WIDTH * _RELATION_COUNT, _WIDTH),
    (_WIDTH * _RELATION_COUNT, _WIDTH),
    (_WIDTH, len(Guess)),
]


def guess(view: View, weights: Weights) -> Floats:
    """The chance of each `Guess`, as opponent × guess × card. The next player comes first."""
    assert view.player is not None
    all_clues = np.stack([clues(view, other) for other in view.rules.others(view.player)])
    guesses: Floats = forward(weights, all_clues)[0].swapaxes(1, 2)
    guesses[:, Guess.HOLDS] *= flags(unseen(view) & ~mask_of([view.stock_top]))
    guesses *= flags(WHOLE_DECK & ~out_of_play(view))
    return guesses


def clues(view: View, them: int) -> Floats:
    """The guesser's inputs about one opponent's hand, as one row of numbers for each card."""
    hidden, table, held = unseen(view), view.tables[them], view.hand_counts[them]
    places = [hidden, mask_of([*view.hand, view.centre]), laid(table), fitting(table)]
    counts = [
        held / 5,
        1 / (1 + held),
        held / max(hidden.bit_count(), 1),
        view.stock_count / 20,
        sum(event.player == them and event.act is Act.TAKE for event in view.history) / 3,
        view.rules.hand_size - 10,
        view.cheated[them],
        view.rules.players - 2,
    ]
    by_card = np.vstack([flags(places + _behaviour(view, them)), _ways_to_take(view, them)])
    rows = np.empty((len(DECK), _CLUES), np.float32)
    rows[:, : -len(counts)] = by_card.T
    rows[:, -len(counts) :] = counts
    return rows


def _behaviour(view: View, them: int) -> list[int]:
    """The cards that this opponent has passed, thrown or taken, and those of the cambio."""
    assert view.player is not None
    passed = passed_before = thrown = thrown_before = taken = given = received = 0
    for event in view.history:
        if event.player == them:
            if event.act is Act.PASS:
                passed |= mask_of([event.card])
            elif event.act is Act.THROW:
                thrown, thrown_before = mask_of([event.card]), thrown_before | thrown
            elif event.act is Act.TAKE:
                # A take changes what they can use, so older passes say less.
                passed, passed_before = 0, passed_before | passed
                taken |= mask_of([event.card])
        elif event.act is Act.GIVE:
            given |= mask_of([event.card]) & unseen(view)
        elif event.act is Act.RECEIVE and view.rules.after(them) == view.player:
            received |= mask_of([event.card])
    to_them = given if them == view.rules.after(view.player) else 0
    return [passed, passed_before, thrown, thrown_before, taken, to_them, given ^ to_them, received]


def _ways_to_take(view: View, them: int) -> Floats:
    """For each card, how likely the opponent is to be able to take it, in three rows.

    The rows are for taking it with their table alone, taking it with one card from a random hand,
    and winning with it. The network sees only a card's neighbours, so it cannot work out
    regroupings for itself.
    """
    table, held, hidden = laid(view.tables[them]), view.hand_counts[them], unseen(view)
    if not table:
        return np.zeros((3, len(DECK)), np.float32)
    lacking = tables_with(table, out_of_play(view) & ~table, view.rules.goal) & ~table
    lengths, seen = np.bitwise_count(lacking), np.bitwise_count(lacking & ~hidden)
    sizes = np.array([[1], [2], [held + 1]])
    wanted = (seen <= 1) & ((lengths <= 2) | (lengths == held + 1))
    lacking, lengths, seen = lacking[wanted], lengths[wanted], seen[wanted]
    # The opponent cannot hold a card that this player sees. So if a table lacks such a card, that
    # must be the card that they take.
    ways = (lengths == sizes).astype(np.float32) @ flags(np.where(seen, lacking & ~hidden, lacking))
    count = max(hidden.bit_count(), 1)
    alone, with_one, wins = ways[0], ways[1] * held / count, ways[2] / comb(count, held)
    return np.stack([alone, np.sqrt(with_one), wins**0.25]).clip(max=1)


def forward(weights: Weights, clues: Floats) -> tuple[Floats, Callable[[Floats], Weights]]:
    """Return the guesses for many views, and a function from errors to the weights' gradients."""
    signal, backs = clues, []
    for matrix in weights[:-1]:
        gathered = (_RELATIONS @ signal).reshape(len(clues), len(DECK), -1)
        signal, back = layer(matrix, gathered)
        backs.append(back)
    odds, last_back = layer(weights[-1], signal, last=True)

    def slopes_of(errors: Floats) -> Weights:
        slopes: Weights = []
        slope = last_back(errors, slopes)
        for back in reversed(backs):
            slope = _RELATIONS.T @ back(slope, slopes).reshape(len(clues), len(_RELATIONS), -1)
        return slopes[::-1]

    return (1 + np.tanh(odds / 2)) / 2, slopes_of  # the logistic curve, safe from overflow
