"""Sets of cards as the bits of one integer, so that NumPy can test thousands of them at once."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from games.conquian import DECK, MELDS, Card, Layout, Suit, View, is_meld

Masks = NDArray[np.int64]
Floats = NDArray[np.float32]

PLACE = {card: place for place, card in enumerate(DECK)}
BIT = {card: 1 << place for card, place in PLACE.items()}
WHOLE_DECK = sum(BIT.values())


def mask_of(cards: Iterable[Card | None]) -> int:
    return sum({BIT[card] for card in cards if card})


def cards_of(mask: int) -> tuple[Card, ...]:
    return tuple(card for card in DECK if BIT[card] & mask)


def flags(masks: ArrayLike) -> Floats:
    """Each mask as forty zeros and ones, in the order of the deck."""
    octets = np.asarray(masks, "<i8")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=len(DECK), bitorder="little").astype(np.float32)


_MASK = {meld: mask_of(meld) for meld in MELDS}
_FITTING = {meld: mask_of(card for card in DECK if is_meld((*meld, card))) for meld in MELDS}


def laid(layout: Layout) -> int:
    return sum(_MASK[meld] for meld in layout)


def out_of_play(view: View) -> int:
    return mask_of(view.dead) | sum(map(laid, view.tables))


def unseen(view: View) -> int:
    """The cards in the stock or in other players' hands."""
    return WHOLE_DECK & ~out_of_play(view) & ~mask_of([*view.hand, view.centre])


def fitting(layout: Layout) -> int:
    """The cards that extend a meld without regrouping, and so can be forced on its owner."""
    cards = 0
    for meld in layout:
        cards |= _FITTING[meld]
    return cards


@cache
def tables_of(size: int) -> Masks:
    """Every set of this many cards that can be laid out in melds."""
    if size == 0:
        return np.zeros(1, np.int64)
    found = [np.zeros(0, np.int64)]
    for meld, mask in _MASK.items():
        if len(meld) <= min(size, 5):  # a longer run is two shorter ones
            others = tables_of(size - len(meld))
            found.append(others[others & mask == 0] | mask)
    return np.unique(np.concatenate(found))


def tables_with(cards: int, without: int, up_to: int) -> Masks:
    """Every set of at most `up_to` cards that melds, with all of `cards` and none of `without`."""
    tables = _tables_with(cards & -cards, up_to)  # the lowest card alone rules out most
    return tables.compress(tables & (cards | without) == cards)


@cache
def _tables_with(card: int, up_to: int) -> Masks:
    tables = np.concatenate([tables_of(size) for size in range(1, up_to + 1)])
    return tables.compress(tables & card == card)


_ONES = mask_of(Card(suit, 1) for suit in Suit)
_REYES = mask_of(Card(suit, 12) for suit in Suit)
_OROS = mask_of(card for card in DECK if card.suit is Suit.OROS)


def completing(cards: Masks) -> Masks:
    """For each mask, the cards that make a meld with two of its cards.

    The result may include cards that are already in the mask.
    """

    def above(masks: Masks) -> Masks:
        return (masks & ~_REYES) << 1

    def below(masks: Masks) -> Masks:
        return (masks & ~_ONES) >> 1

    up, down = above(cards), below(cards)
    runs = up & down | above(cards & up) | below(cards & down)
    o, c, e, b = cards, cards >> 10, cards >> 20, cards >> 30
    pairs = (o & c | e & b | (o | c) & (e | b)) & _OROS
    sets: Masks = pairs * _ONES  # the product copies each paired number into all four suits
    return runs | sets
