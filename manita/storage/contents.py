"""Telling from its tables and migrations whose a database or a backup is, and of what version."""

from functools import cache
from typing import NamedTuple

from django.db.migrations import Migration
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState

from .faults import Fault

APPS = ("games", "lobby")
FIRST_MIGRATIONS = {(app, "0001_initial") for app in APPS}
FIRST_TABLES = {"games_guest", "games_hand", "games_move", "games_seat", "games_table"}
RECORD = "django_migrations"  # the table in which Django notes what it has applied


class Contents(NamedTuple):
    tables: set[str]
    migrations: set[tuple[str, str]]  # each an app and a name

    @property
    def is_manitas(self) -> bool:
        """Either sign will do, since damage may have taken the other."""
        return self.migrations >= FIRST_MIGRATIONS or self.tables >= FIRST_TABLES

    @property
    def is_later(self) -> bool:
        """Whether a later version of Manita has changed it."""
        ours = {(app, name) for app, name in self.migrations if app in APPS}
        return self.is_manitas and len(ours) > len(self.applied)

    @property
    def applied(self) -> list[Migration]:
        """Those of its migrations that this version has, in their order."""
        return [each for each in _migrations() if (each.app_label, each.name) in self.migrations]

    @property
    def own_tables(self) -> set[str]:
        """Those of its tables that have a name which some version of Manita uses."""
        state, names = ProjectState(), {RECORD}
        for migration in _migrations():
            names |= _tables_in(migration.mutate_state(state, preserve=False))
        if self.is_later:
            names |= {table for table in self.tables if table.partition("_")[0] in APPS}
        return self.tables & names

    def check_version(self) -> None:
        if self.is_later:
            raise Fault(
                "a later version of Manita has changed it. "
                "Install that version, or restore a backup from before the upgrade"
            )

    def check_current(self) -> None:
        """For a command that uses the database as it is, and makes or upgrades none."""
        self.check_version()
        if not self.is_manitas:
            raise Fault(
                "it holds no site. Start Manita once, or give this the server's "
                "MANITA_DATA_DIR and DATABASE_URL"
            )
        if len(self.applied) < len(_migrations()):
            raise Fault("it is from an earlier version. Start Manita, which upgrades it")

    def check_restorable(self) -> None:
        if not self.migrations >= FIRST_MIGRATIONS:
            raise Fault("it holds no data of Manita's")
        if self.is_later:
            raise Fault("it is from a later version of Manita. Install that version first")
        state = ProjectState()
        for migration in self.applied:
            migration.mutate_state(state, preserve=False)
        if missing := _tables_in(state) - self.tables:
            raise Fault(f"it is damaged, or is not Manita's, since it lacks {min(missing)}")


@cache
def _migrations() -> list[Migration]:
    graph = MigrationLoader(None).graph
    in_order = dict.fromkeys(
        key for leaf in graph.leaf_nodes() for key in graph.forwards_plan(leaf)
    )
    return [graph.nodes[key] for key in in_order]


def _tables_in(state: ProjectState) -> set[str]:
    models = state.models.items()
    return {model.options.get("db_table", f"{app}_{name}") for (app, name), model in models}
