"""The computer players by name: the site's three levels, and the arena's baselines."""

from collections.abc import Callable
from pkgutil import resolve_name
from random import Random

from games.conquian import Move, View

from . import easy, greedy, hard, medium, outs

Bot = Callable[[View, Random], Move]

LEVELS = ("easy", "medium", "hard")
BOTS: dict[str, Bot] = {
    "easy": easy.play,
    "medium": medium.play,
    "hard": hard.play,
    "greedy": greedy.play,
    "outs": outs.play,
}


def choose_move(level: str, view: View, rng: Random) -> Move:
    if level not in LEVELS:
        raise ValueError(f"Not a level: {level!r:.20}")
    if not view.my_move:
        raise ValueError("It is not this player's move.")
    return BOTS[level](view, rng)


def find_player(name: str) -> Bot:
    """Find a built-in player by its name, or any other by an import path such as `mine.play`."""
    try:
        bot: Bot = BOTS.get(name) or resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        known = ", ".join(BOTS)
        raise ValueError(f"{name} is not one of {known}, or an import path: {error}") from error
    if not callable(bot):
        raise ValueError(f"{name} is not a function.")
    return bot
