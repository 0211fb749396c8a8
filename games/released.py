"""Names that a release offered, and where each lives now. Nothing in the project uses them.

`from games.services import play` still works, because importing `games` installs the finder below.
"""

import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

# A row is for one name, or for all of a module's names that have no row of their own.
MOVED = {
    "games.actions": "games.live.dispatch",
    "games.aliases": "games.guests.aliases",
    "games.bots.arena": "games.bots.training.arena",
    "games.coach": "games.computer.notes",
    "games.computer": "games.computer.turn",
    "games.consumers": "games.live.consumers",
    "games.guests": "games.guests.identity",
    "games.lesson": "games.practice.lesson",
    "games.narration": "games.text.narration",
    "games.presence": "games.tables.presence",
    "games.reasons": "games.text.advice",
    "games.records": "games.tables.records",
    "games.replay": "games.board.replay",
    "games.services": "games.tables.services",
    "games.snapshot": "games.tables.snapshot",
    "games.talk": "games.live.talk",
    "games.words": "games.text.cards",
}
_OLD_MODULES = {old.partition(":")[0] for old in MOVED}


def _look_up(module: ModuleType, name: str) -> Any:
    old = module.__name__
    # Python asks for a package's submodule by name before importing it.
    is_submodule = PathFinder.find_spec(name, vars(module).get("__path__", []))
    if new := MOVED.get(f"{old}:{name}"):
        return resolve_name(new)
    if old in MOVED and not name.startswith("_") and not is_submodule:
        return resolve_name(f"{MOVED[old]}:{name}")
    raise AttributeError(f"module {old!r} has no attribute {name!r}")


class _OldModule(Loader):
    """Runs what is left of the module, if anything is, and has it look up the rest."""

    def __init__(self, remains: Loader | None) -> None:
        self.remains = remains

    def exec_module(self, module: ModuleType) -> None:
        if self.remains:
            module.__loader__ = self.remains
            self.remains.exec_module(module)
        vars(module)["__getattr__"] = lambda name: _look_up(module, name)


class Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name not in _OLD_MODULES:
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None)
        spec.loader = _OldModule(spec.loader)
        return spec


def install() -> None:
    sys.meta_path.insert(0, Finder())
