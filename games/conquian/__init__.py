"""The rules of Conquián: pure and immutable, with no Django, I/O, clock or randomness."""

from .cards import DECK, Card, NotationError, Suit, parse_card
from .melds import MELDS, Layout, Meld, fits, is_meld, layouts
from .moves import Act, Move, parse_move
from .rules import HAND_SIZES, PLAYER_COUNTS, HouseRules, IllegalMove, Phase, Rule, hand_sizes_for
from .state import State, deal
from .view import Event, View

__all__ = [
    "DECK",
    "HAND_SIZES",
    "MELDS",
    "PLAYER_COUNTS",
    "Act",
    "Card",
    "Event",
    "HouseRules",
    "IllegalMove",
    "Layout",
    "Meld",
    "Move",
    "NotationError",
    "Phase",
    "Rule",
    "State",
    "Suit",
    "View",
    "deal",
    "fits",
    "hand_sizes_for",
    "is_meld",
    "layouts",
    "parse_card",
    "parse_move",
]
