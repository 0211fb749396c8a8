"""One-move puzzles from hands that two computer players played. No neural network is used."""

from .puzzle import Puzzle, open_puzzle
from .search import Difficulty, difficulty_of, find_puzzle
from .tasks import Miss, Slip, Task

__all__ = [
    "Difficulty",
    "Miss",
    "Puzzle",
    "Slip",
    "Task",
    "difficulty_of",
    "find_puzzle",
    "open_puzzle",
]
