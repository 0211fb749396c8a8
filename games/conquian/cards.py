"""The forty cards of the Spanish deck."""

from enum import IntEnum
from typing import NamedTuple

NUMBERS = (1, 2, 3, 4, 5, 6, 7, 10, 11, 12)


class NotationError(ValueError):
    """The text is not a card or a move at all, legal or not."""


class Suit(IntEnum):
    OROS = 0
    COPAS = 1
    ESPADAS = 2
    BASTOS = 3

    @property
    def letter(self) -> str:
        return "oceb"[self]


class Card(NamedTuple):
    """Cards sort by suit, then by number."""

    suit: Suit
    number: int

    def __repr__(self) -> str:
        return f"{self.number}{self.suit.letter}"


DECK = tuple(Card(suit, number) for suit in Suit for number in NUMBERS)
_BY_TEXT = {str(card): card for card in DECK}


def parse_card(text: str) -> Card:
    """Read a card such as `7o` or `12b`."""
    try:
        return _BY_TEXT[text]
    except KeyError:
        raise NotationError(f"Not a card: {text!r:.20}") from None
