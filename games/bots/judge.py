"""Judging a position: the chances to win, draw and lose once a move has been made.

A first layer looks at each card on its own. The rest look at the sum of what it found, beside
facts about the whole position. They give one opinion for each thing that the card on offer may be
to the opponent, and the reader says how likely each is. That leaves far less luck to learn through.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from games.conquian import DECK, MELDS, Card, Layout, View

from .masks import Floats, fitting, flags, laid, mask_of
from .network import Weights, layer
from .reader import Guess, unseen
from .roads import LONGEST, find_roads, traffic

WIN, DRAW, LOSS = np.eye(3, dtype=np.float32)


class Next(IntEnum):
    """What happens after a move."""

    THEY_CHOOSE = 0  # the opponent is offered the card
    THEY_TAKE = 1  # the opponent is forced
    THEY_TURN = 2
    I_TURN = 3
    I_SWAP = 4
    CARDS_CROSS = 5


class Position(NamedTuple):
    """Where a move leaves the player who made it."""

    layout: Layout
    card: Card | None  # the card that the move parts with
    next: Next

    @property
    def offers_card(self) -> bool:
        return self.next in (Next.THEY_CHOOSE, Next.THEY_TAKE)


class Features(NamedTuple):
    cards: Floats  # position × card × feature
    whole: Floats  # position × feature
    replies: Floats  # position × the chance of each of `replies_to`


_CARD_FEATURES, _WHOLE_FEATURES, _POOLED = 21, 47, 40
_OPINIONS = 4  # the fifth reply needs none: the opponent wins
SHAPES = [(_CARD_FEATURES, _POOLED), (_POOLED + _WHOLE_FEATURES, 96), (96, 48), (48, 3 * _OPINIONS)]

_TRIOS = flags([mask_of(meld) for meld in MELDS if len(meld) == 3])
_EMPHASIS = np.array([[1], [2], [5], [2], [5]])  # rare guesses are small, and would learn slowly
_DISCOUNT = 0.3 ** np.arange(LONGEST, dtype=np.float32)  # each further card is that much harder


def describe(view: View, reading: Floats, positions: list[Position]) -> Features:
    assert view.player is not None
    me, them = view.player, 1 - view.player
    down, theirs = laid(view.tables[me]), view.tables[them]
    mine = down | mask_of([*view.hand, view.centre])
    tables = np.array([laid(position.layout) for position in positions])
    parted = np.array([mask_of([position.card]) for position in positions])
    lost = (parted | mask_of([view.centre])) & ~tables
    hands = flags(mine & ~tables & ~lost)

    # A card that the opponent holds may yet be thrown, and one that they can take may be theirs
    # to turn.
    hidden = flags(unseen(view))
    supply = hidden * (1 - 0.85 * reading[Guess.HOLDS] - 0.5 * reading[Guess.CAN_TAKE]).clip(0.02)
    roads = find_roads(down, mine & ~down, mask_of(view.dead) | laid(theirs), view.rules.goal)
    through = traffic(roads, tables, lost, supply)
    hopes = through.sum(axis=2) / view.rules.goal
    through *= flags(~tables)[:, None]
    # Not `@`: on five columns, OpenBLAS can give a false warning of an invalid value.
    hope = (hopes * _DISCOUNT).sum(axis=1) + 1e-4
    share = _DISCOUNT @ through / hope[:, None]

    steps_open = roads.steps & (tables | lost)[:, None] == tables[:, None]
    takeable = flags(np.bitwise_or.reduce(roads.steps * steps_open, axis=1) & ~mine)
    forceable = flags([fitting(position.layout) for position in positions])
    in_trio = hands @ _TRIOS.T
    fits_theirs = flags(fitting(theirs))

    # The divisors and logarithms only bring each feature near 1, where a network learns best.
    cards = _side_by_side(
        hands.shape,
        hands,
        supply,
        takeable * supply,
        forceable * supply,
        forceable * hands,
        hands * (((in_trio == 2) * (_TRIOS @ supply)) @ _TRIOS),  # in pairs with live cards
        (in_trio == 3) @ _TRIOS > 0,  # in a whole meld, still in the hand
        share * hands,  # how much it would cost to throw
        2 * share * hidden,  # how much it is wanted
        *np.log1p(3 * through).swapaxes(0, 1),
        *(_EMPHASIS * reading * (hands + hidden)[:, None]).swapaxes(0, 1),
        fits_theirs * (hands + hidden),
        view.stock_count / 20 * (hands + hidden),
    )

    parting = flags(parted)
    nexts = np.array([position.next for position in positions])
    offered = np.array([position.offers_card for position in positions])
    left, their_left = hands.sum(axis=1), view.hand_counts[them]
    can_swap = view.rules.card_shark and not view.cheated[me]
    whole = _side_by_side(
        (len(positions),),
        *(nexts == kind for kind in (Next.THEY_TAKE, Next.I_TURN, Next.I_SWAP, Next.CARDS_CROSS)),
        parting @ fits_theirs * offered,
        *reading[Guess.NEEDS :] @ parting.T * (nexts == Next.I_SWAP),
        # My own prospects.
        *np.log1p(3 * hopes.T),
        np.log(hope) / 3,
        np.sqrt(hope),
        np.log(hopes.sum(axis=1) + 0.01) / 2,
        (takeable @ supply) / 3,
        (forceable @ supply) / 2,
        left / 5,
        *(left == count for count in range(4)),
        np.array([len(position.layout) for position in positions]) / 2,
        # Theirs, and how much of what they need I hold.
        their_left / 5,
        *(their_left == count for count in range(4)),
        len(theirs) / 2,
        *np.sqrt(reading[Guess.CAN_TAKE :] @ hidden),
        *np.sqrt(hands @ reading[Guess.NEEDS :].T).T,
        fits_theirs @ supply / 2,
        # The time left, and the house rules.
        view.stock_count / 10 - 1,
        np.log1p(view.stock_count) - 2,
        *(view.stock_count == count for count in range(3)),
        view.stock_count % 2 * (2 * (nexts == Next.I_TURN) - 1) / (1 + view.stock_count),
        view.rules.hand_size == 9,
        view.rules.hand_size == 8,
        can_swap * (nexts != Next.I_SWAP),
        view.rules.card_shark and not view.cheated[them],
        view.stock_top is not None,
    )
    return Features(cards, whole, replies_to(parting * offered[:, None], reading))


def replies_to(offers: Floats, reading: Floats) -> Floats:
    """The chance that each offer is no use to the opponent, hurts, is level, helps, or wins."""
    _, takes, loses, needs, wins = reading @ offers.T
    level = takes - loses - needs
    chances: Floats = np.stack([1 - takes, loses, level, needs - wins, wins], axis=1).clip(0)
    chances /= chances.sum(axis=1, keepdims=True)
    return chances


def _side_by_side(shape: tuple[int, ...], *columns: ArrayLike) -> Floats:
    """Stack features along a new last axis, repeating any that are the same throughout."""
    table = np.empty((*shape, len(columns)), np.float32)
    for place, column in enumerate(columns):
        table[..., place] = column
    return table


def forward(weights: Weights, features: Features) -> tuple[Floats, Callable[[Floats], Weights]]:
    """Each position's three chances. Also gives the way from errors to the weights' slopes."""
    found, card_back = layer(weights[0], features.cards)
    pool = np.full(len(DECK), 0.2, np.float32)
    signal, backs = np.hstack([pool @ found, features.whole]), []
    for matrix in weights[1:]:
        signal, back = layer(matrix, signal, last=matrix is weights[-1])
        backs.append(back)
    signal = signal.reshape(-1, _OPINIONS, 3)
    signal[:, 1:] += signal[:, :1]  # the rarer replies need only learn how they differ
    odds = np.exp(signal - signal.max(axis=2, keepdims=True))
    opinions = odds / odds.sum(axis=2, keepdims=True)
    replies = features.replies[:, :, None]

    def slopes_of(errors: Floats) -> Weights:
        """The errors must come from positions whose reply is known for certain."""
        slopes: Weights = []
        errors = errors[:, None] * replies[:, :-1]
        errors[:, 0] = errors.sum(axis=1)
        for back in reversed(backs):
            errors = back(errors, slopes)
        card_back(errors[:, None, :_POOLED] * pool[:, None], slopes)
        return slopes[::-1]

    return (replies[:, :-1] * opinions).sum(axis=1) + replies[:, -1] * LOSS, slopes_of
