"""Sets of cards as the bits of one integer, so that NumPy can test thousands of them at once."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from games.conquian import DECK, MELDS, Card

Masks = NDArray[np.int64]

BIT = {card: 1 << place for place, card in enumerate(DECK)}


def mask_of(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


def cards_of(mask: int) -> tuple[Card, ...]:
    return tuple(card for card in DECK if BIT[card] & mask)


@cache
def tables_of(size: int) -> Masks:
    """Every set of this many cards that can be laid out in melds."""
    if size == 0:
        return np.zeros(1, np.int64)
    found = [np.zeros(0, np.int64)]
    for meld in MELDS:
        if len(meld) <= min(size, 5):  # a longer run is two shorter ones
            others, mask = tables_of(size - len(meld)), mask_of(meld)
            found.append(others[others & mask == 0] | mask)
    return np.unique(np.concatenate(found))
