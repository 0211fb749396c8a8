"""Judging a position: the chances to win, draw and lose once a move has been made.

A first layer looks at each card on its own. The rest look at the sum of what it found, beside
facts about the whole position. They give one opinion for each thing that the card on offer may be
to an opponent, and the reader says how likely each is. That leaves far less luck to learn through.
"""

from collections.abc import Callable

import numpy as np

from games.conquian import DECK

from .features import CARD_FEATURES, MOST_OPPONENTS, USES, WHOLE_FEATURES, Features
from .masks import Floats
from .network import Weights, layer

WIN, DRAW, LOSS = np.eye(3, dtype=np.float32)


def _blend() -> Floats:
    """Each opinion as a sum of the last layer's parts, so that rare replies learn from the rest.

    The first part is for a card that nobody can take. The others say how much difference each use
    makes, and each taker but the next player.
    """
    uses = np.tile(np.eye(USES), (MOST_OPPONENTS, 1))
    takers = np.repeat(np.eye(MOST_OPPONENTS), USES, axis=0)[:, 1:]
    blend = np.pad(np.hstack([uses, takers]), ((1, 0), (1, 0))).astype(np.float32)
    blend[:, 0] = 1
    return blend


_BLEND = _blend()
_PARTS = _BLEND.shape[1]
_POOLED = 48
SHAPES = [(CARD_FEATURES, _POOLED), (_POOLED + WHOLE_FEATURES, 128), (128, 64), (64, 3 * _PARTS)]


def forward(weights: Weights, features: Features) -> tuple[Floats, Callable[[Floats], Weights]]:
    """Each position's three chances. Also gives the way from errors to the weights' slopes."""
    found, card_back = layer(weights[0], features.cards)
    pool = np.full(len(DECK), 0.2, np.float32)
    signal, backs = np.hstack([pool @ found, features.whole]), []
    for matrix in weights[1:]:
        signal, back = layer(matrix, signal, last=matrix is weights[-1])
        backs.append(back)
    signal = _BLEND @ signal.reshape(-1, _PARTS, 3)
    odds = np.exp(signal - signal.max(axis=2, keepdims=True))
    opinions = odds / odds.sum(axis=2, keepdims=True)
    replies = features.replies[:, :, None]

    def slopes_of(errors: Floats) -> Weights:
        """The errors must come from positions whose reply is known for certain."""
        slopes: Weights = []
        errors = _BLEND.T @ (errors[:, None] * replies[:, :-1])
        for back in reversed(backs):
            errors = back(errors, slopes)
        card_back(errors[:, None, :_POOLED] * pool[:, None], slopes)
        return slopes[::-1]

    return (replies[:, :-1] * opinions).sum(axis=1) + replies[:, -1] * LOSS, slopes_of
