"""The computer players. Each sees only a view, and the same view and seed give the same move."""

import os

# The matrices here are small, so extra BLAS threads would only spin on cores that the site needs.
# NumPy reads this once, as it loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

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
