"""Puzzles of one move, from hands that two computer players played. No network has a say."""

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
