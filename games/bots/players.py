"""Who plays at each level."""

from collections.abc import Callable
from random import Random

from games.conquian import Move, View

from . import greedy, outs

Player = Callable[[View, Random], Move]

LEVELS = ("easy", "medium", "hard")
PLAYERS: dict[str, Player] = {"easy": greedy.play, "medium": greedy.play, "hard": outs.play}


def choose_move(level: str, view: View, rng: Random) -> Move:
    if level not in LEVELS:
        raise ValueError(f"Not a level: {level!r:.20}")
    return PLAYERS[level](view, rng)
