"""The judge: a network that gives the chances to win, draw and lose after a move.

A first layer looks at each card on its own. The later layers get the sum of its outputs, together
with features of the whole position. They give one estimate for each thing that the card on offer
may do for an opponent (see `features.replies_to`), and these are weighted by the guesser's chance
of each. Splitting the estimate in this way leaves far less luck in the training examples.
"""

from collections.abc import Callable

import numpy as np

from games.conquian import DECK

from .features import CARD_FEATURES, MOST_OPPONENTS, USES, WHOLE_FEATURES, Features
from .masks import Floats
from .network import Weights, layer

WIN, DRAW, LOSS = np.eye(3, dtype=np.float32)


def _blend() -> Floats:
    """The matrix that adds up parts of the last layer's output into one estimate for each reply.

    Replies share parts, so that the rare ones learn from the rest. The first part is the estimate
    for a card that nobody can take. The others are corrections to it: one for each use of the card,
    and one for each taker other than the next player.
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
    """Return each position's three chances, and a function from errors to weight gradients."""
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
        """Backpropagate the errors, which must be of positions whose reply is known for certain."""
        slopes: Weights = []
        errors = _BLEND.T @ (errors[:, None] * replies[:, :-1])
        for back in reversed(backs):
            errors = back(errors, slopes)
        card_back(errors[:, None, :_POOLED] * pool[:, None], slopes)
        return slopes[::-1]

    return (replies[:, :-1] * opinions).sum(axis=1) + replies[:, -1] * LOSS, slopes_of
