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
    "games.computer:hint": "games.released:hint",
    "games.consumers": "games.live.consumers",
    "games.guests": "games.guests.identity",
    "games.lesson": "games.practice.lesson",
    "games.narration": "games.text.narration",
    "games.narration:headline": "games.text.endings:headline",
    "games.narration:why_over": "games.text.endings:why_over",
    "games.presence": "games.tables.presence",
    "games.presence:Roll": "games.tables.presence:Attendance",
    "games.presence:deadline": "games.tables.clock:deadline",
    "games.presence:may_claim": "games.tables.clock:may_claim",
    "games.reasons": "games.text.advice",
    "games.records": "games.guests.records",
    "games.records:finished_hands": "games.guests.tallies:finished_hands",
    "games.replay": "games.board.replay",
    "games.services:cancel": "games.tables.closing:cancel",
    "games.services:claim": "games.tables.leaving:claim",
    "games.services:close_if_idle": "games.tables.closing:close_if_idle",
    "games.services:forget": "games.tables.forgetting:forget",
    "games.services:hand_over": "games.tables.seating:hand_over",
    "games.services:keep_waiting": "games.tables.leaving:keep_waiting",
    "games.services:open_table": "games.tables.lifecycle:open_table",
    "games.services:play": "games.live.dispatch:make_move",
    "games.services:rematch": "games.tables.matches:rematch",
    "games.services:remove_unplayed": "games.tables.closing:remove_unplayed",
    "games.services:rename": "games.tables.renaming:rename",
    "games.services:resign": "games.tables.leaving:resign",
    "games.services:seat_computer": "games.released:seat_computer",
    "games.services:sit": "games.tables.seating:sit",
    "games.services:touch": "games.tables.service:touch",
    "games.snapshot": "games.tables.snapshot",
    "games.snapshot:Deal": "games.tables.deal:Deal",
    "games.snapshot:Turn": "games.tables.deal:Turn",
    "games.snapshot:load": "games.tables.reading:load",
    "games.snapshot:moves_of": "games.tables.reading:moves_of",
    "games.tables.changing": "games.tables.service",
    "games.tables.seating:open_table": "games.tables.lifecycle:open_table",
    "games.tables.seating:rename": "games.tables.renaming:rename",
    "games.talk": "games.live.talk",
    "games.words": "games.text.cards",
    "lobby.chores:keep_house": "lobby.chores:keep_doing_chores",
    "lobby.codes": "lobby.links.codes",
    "lobby.consumers": "lobby.live.home_socket",
    "lobby.forms": "lobby.forms.rules",
    "lobby.forms:NameForm": "lobby.forms.names:NameForm",
    "lobby.invitations": "lobby.links.invitations",
    "lobby.invitations:find_table": "games.released:find_table",
    "lobby.listing": "lobby.home.listing",
    "lobby.matching": "lobby.seats.matching",
    "lobby.names": "lobby.forms.names",
    "lobby.seat_links": "lobby.links.seat_links",
    "lobby.seating": "lobby.seats.new_tables",
    "lobby.seating:join": "lobby.seats.sitting:join",
    "lobby.seating:join_invited": "lobby.seats.sitting:join_invited",
    "lobby.seating:join_listed": "lobby.seats.sitting:join_listed",
    "lobby.seating:find_match": "lobby.seats.matching:find_match",
}
_OLD_MODULES = {old.partition(":")[0] for old in MOVED}


# These three take other arguments now, or are no longer coroutines, so each has a wrapper.


def seat_computer(*, table: Any, level: str) -> Any:
    start = resolve_name("games.practice.lesson:START") if table.kind == "lesson" else None
    return resolve_name("games.tables.seating:seat_computer")(table=table, level=level, start=start)


async def hint(table: Any, guest_id: str) -> Any:
    give = resolve_name("games.computer.hints:give")
    return await resolve_name("asgiref.sync:sync_to_async")(give)(table, guest_id)


def find_table(*, code: str, key: str, guest_id: str, address: str) -> Any:
    invited_table = resolve_name("lobby.links.invitations:invited_table")
    return invited_table(code=code, key=key, guest_id=guest_id, ip=address)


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
