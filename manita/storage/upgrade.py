"""Bringing the database up to this version, in one transaction."""

import sys
from collections.abc import Callable
from math import ceil

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from tqdm import tqdm

from .backups import keep_copy
from .database import UPGRADING, Database
from .faults import Fault, explained


def upgrade(database: Database) -> None:
    """Call this with the lock held. A new database is given its tables without a word."""
    (contents := database.contents()).check_version()
    executor = MigrationExecutor(connection)
    if not (steps := len(executor.migration_plan(executor.loader.graph.leaf_nodes()))):
        return
    if not contents.is_manitas:
        _migrate(executor, on_step=lambda: None)
        return

    database.check_unused(
        "it needs upgrading, and an older Manita or another program is using it. "
        "Stop that, on every machine, and try again"
    )
    say("Upgrading the database. If this is stopped, nothing is lost, and the next start does it.")
    with explained("the upgrade was not made, and nothing has changed"):
        _check_room(database)
        if connection.vendor == "sqlite":
            copy = keep_copy(database, "before-upgrade", database.write_backup)
            say(f"A copy from before the upgrade is in {copy}")
        with tqdm(total=steps, unit="step", disable=None) as bar:  # shown only on a terminal
            _migrate(executor, on_step=bar.update)
    say("The database is upgraded.")


def say(line: str) -> None:
    """Write in the log. Standard output is kept for the site's address, which programs wait for."""
    print(line, file=sys.stderr, flush=True)


def _check_room(database: Database) -> None:
    needed, free = database.room_to_upgrade * database.size(), database.free_space()
    if free is None:
        say(f"Its disk needs {_megabytes(needed)} free, which cannot be checked from here.")
    elif free < needed:
        raise Fault(f"it needs {_megabytes(needed)} of free disk, and has {free // 10**6:,} MB")


def _megabytes(size: int) -> str:
    return f"{ceil(size / 10**6):,} MB"


def _migrate(executor: MigrationExecutor, on_step: Callable[[], object]) -> None:
    """Django commits each migration apart, and some before recording them. This commits once."""

    def between_steps(event: str, *_details: object) -> None:
        if event == "apply_success":
            if connection.vendor == "postgresql":
                connection.check_constraints()  # it cannot alter a table whose checks are pending
            on_step()

    executor.progress_callback = between_steps
    # SQLite's foreign keys can be turned off only outside a transaction. Each step checks them.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor == "postgresql":
            # A killed upgrade's last statement may still be running. It is waited for, and its name
            # saves it from being taken for a server.
            connection.cursor().execute(
                f"SET LOCAL lock_timeout = 0; SET LOCAL application_name = '{UPGRADING}'"
            )
        for app, name in _made_but_unrecorded(executor.loader):
            executor.recorder.record_applied(app, name)
            on_step()
        executor.loader.build_graph()
        executor.migrate(executor.loader.graph.leaf_nodes())


def _made_but_unrecorded(loader: MigrationLoader) -> list[tuple[str, str]]:
    """The migrations that a killed `migrate` committed and did not live to record.

    Such a one is next in its app, and the app's columns are already those that it leads to.
    """
    found = []
    for leaf in loader.graph.leaf_nodes():
        app = leaf[0]
        steps = (key for key in loader.graph.forwards_plan(leaf) if key[0] == app)
        if key := next((key for key in steps if key not in loader.applied_migrations), None):
            before, after = (_columns(loader.project_state(key, end), app) for end in (False, True))
            if before != after == _stored_columns(app):
                found.append(key)
    return found


def _columns(state: ProjectState, app: str) -> set[tuple[str, str | None]]:
    models = (model._meta for model in state.apps.get_models() if model._meta.app_label == app)
    return {(model.db_table, field.column) for model in models for field in model.local_fields}


def _stored_columns(app: str) -> set[tuple[str, str | None]]:
    found: set[tuple[str, str | None]] = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            if table.startswith(f"{app}_"):
                cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)} LIMIT 0")
                found.update((table, column[0]) for column in cursor.description)
    return found
