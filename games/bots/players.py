"""The computer players by name: the site's three levels, and the arena's baselines."""

import re
import sys
import sysconfig
from collections.abc import Callable
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from pkgutil import iter_modules, resolve_name
from random import Random
from traceback import extract_tb
from types import ModuleType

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
    """A built-in player, or the function that `mine.py`, `mine.py:play` or `mine.play` names."""
    in_file = re.fullmatch(r"(.+\.py)(?::(\w+))?", name)
    try:
        if in_file:
            bot: Bot = getattr(_run_file(Path(in_file[1])), in_file[2] or "play")
        else:
            bot = BOTS.get(name) or resolve_name(name)
    except (Exception, SystemExit) as error:  # the file may fail in any way
        known = ", ".join(BOTS)
        why = f"{name} is not one of {known}, or a player that loads: {describe(error)}"
        raise ValueError(why) from error
    if not callable(bot):
        raise ValueError(f"{name} is not a function.")
    return bot


@cache
def _run_file(path: Path) -> ModuleType:
    """Run it once, under a name that no other module has. It can import the files beside it."""
    spec = spec_from_file_location(f"player_{hash(path):x}", path)
    assert spec
    assert spec.loader
    folder, before = path.resolve().parent, set(sys.modules)
    module = sys.modules[spec.name] = module_from_spec(spec)
    sys.path.insert(0, str(folder))
    try:
        spec.loader.exec_module(module)
    finally:
        sys.path.remove(str(folder))
        # The other player may be another version of this one, with neighbours of the same names.
        neighbours = {each.name for each in iter_modules([str(folder)])}
        for name in set(sys.modules) - before:
            if name.partition(".")[0] in neighbours:
                del sys.modules[name]
    return module


def describe(error: BaseException) -> str:
    """In one line, with the last place that is in neither Manita nor Python's own library."""
    ours = (str(Path(__file__).parents[1]), sysconfig.get_path("stdlib"), "<")
    frames = [
        each for each in extract_tb(error.__traceback__) if not each.filename.startswith(ours)
    ]
    where = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
    return " ".join(f"{type(error).__name__}: {error}{where}".split())
