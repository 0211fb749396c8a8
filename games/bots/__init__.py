"""The computer players. Each sees only a view, and the same view and seed give the same move."""

from .coach import Advice, Fault, Grade, Verdict, advise, review
from .players import LEVELS, choose_move
from .reasons import Reason

__all__ = [
    "LEVELS",
    "Advice",
    "Fault",
    "Grade",
    "Reason",
    "Verdict",
    "advise",
    "choose_move",
    "review",
]
