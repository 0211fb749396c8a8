"""Why a move is good, as facts. The site puts them into words."""

from enum import StrEnum, auto
from typing import NamedTuple

from games.conquian import Card


class Kind(StrEnum):
    WINS = auto()
    BEST_CHANCES = auto()


class Reason(NamedTuple):
    kind: Kind
    cards: tuple[Card, ...] = ()
    number: int = 0
