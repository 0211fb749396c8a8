"""Backups and locks for PostgreSQL. A backup is an archive of pg_dump's."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connections
from django.db.backends.postgresql.client import DatabaseClient

from .database import Database
from .faults import Fault
from .files import drafts_in

LOCK = 0x6D616E697461  # any number that no other program takes: "manita"

# pg_restore drops only what is in the backup, and a later version's tables would then block it.
DROP_ALL_TABLES = """
DO $$ DECLARE name text; BEGIN
    FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = current_schema() LOOP
        EXECUTE format('DROP TABLE IF EXISTS %I CASCADE', name);
    END LOOP;
END $$
"""
TABLES = "SELECT array(SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema())"
OTHER_CONNECTIONS = """
SELECT count(*) FROM pg_stat_activity
WHERE datname = current_database() AND pid <> pg_backend_pid() AND usename IS NOT NULL
"""


class PostgreSQL(Database):
    suffix = ".dump"
    room_to_upgrade = 1  # it alters tables in place, and needs room for new indexes and its log

    def __init__(self) -> None:
        pooled: Any = connections["default"]
        self.copies = settings.DATA_DIR / "backups"
        # Connect directly, because the pool would hide the reason for a failure to connect.
        self.connection = pooled.Database.connect(**pooled.get_connection_params(), autocommit=True)
        # The password goes in the environment, where other users of the machine cannot read it.
        command, variables = DatabaseClient.settings_to_cmd_args_env(pooled.settings_dict, [])
        self.address = ["--no-password", *command[1:]]
        self.environment = {**os.environ, **(variables or {})}

    def try_lock(self) -> bool:
        return bool(self._ask(f"SELECT pg_try_advisory_lock({LOCK})"))

    def unlock(self) -> None:
        self._ask(f"SELECT pg_advisory_unlock({LOCK})")

    def stay_connected(self) -> None:
        """It is connected from the start."""

    def close(self) -> None:
        self.connection.close()

    def is_in_use(self) -> bool:
        return bool(self._ask(OTHER_CONNECTIONS))

    def is_manitas(self) -> bool:
        return bool(self._ask("SELECT to_regclass('games_table')"))

    def size(self) -> int:
        return int(self._ask("SELECT pg_database_size(current_database())"))

    def free_space(self) -> int | None:
        # PostgreSQL names its folder only to a privileged user.
        folder = self._ask("SELECT max(setting) FROM pg_settings WHERE name = 'data_directory'")
        is_here = self._ask("SELECT coalesce(inet_server_addr() = inet_client_addr(), true)")
        with suppress(OSError):
            return shutil.disk_usage(folder).free if folder and is_here else None
        return None

    def write_backup(self, file: Path) -> None:
        self._dump(file)
        self._check(file)

    def write_copy(self, file: Path) -> None:
        tables = set(self._ask(TABLES)) - {"django_migrations"}
        if tables and not any(name.startswith("games_") for name in tables):
            raise Fault("the database holds another program's tables. Check DATABASE_URL")
        if tables:
            self._dump(file)

    @contextmanager
    def checked(self, backup: Path) -> Iterator[Path]:
        self._check(backup)
        # A whole script is written first. From a pipe that broke, psql would commit half of one.
        with drafts_in(self.copies, "restore") as drafts:
            options = ("--clean", "--if-exists", "--no-owner", "--no-privileges")
            self._run("pg_restore", *options, "--file", script := drafts / "script", backup)
            _suit_older_servers(script)
            yield script

    def replace_with(self, checked: Path) -> None:
        all_or_nothing = ("--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1")
        steps = ("--command=SET client_min_messages = error", "--command", DROP_ALL_TABLES)
        self._run("psql", *all_or_nothing, *steps, "--file", checked, *self.address)

    def _dump(self, file: Path) -> None:
        self._run("pg_dump", "--format=custom", "--file", file, *self.address)

    def _check(self, backup: Path) -> None:
        _find("pg_restore")  # first, or a missing tool would be blamed on the file
        try:
            self._run("pg_restore", "--file", os.devnull, backup)
        except Fault as fault:
            raise Fault(f"it is damaged, or is not a PostgreSQL backup ({fault})") from None
        if " games_table " not in self._run("pg_restore", "--list", backup):
            raise Fault("it is not a backup of Manita's")

    def _ask(self, question: str) -> Any:
        return self.connection.execute(question).fetchone()[0]

    def _run(self, program: str, *arguments: str | Path) -> str:
        ended = subprocess.run(
            [_find(program), *arguments],
            env=self.environment,
            capture_output=True,
            errors="replace",
            restore_signals=False,  # or a limit on file size would kill it without a word
        )
        if ended.returncode:
            raise Fault(ended.stderr.strip().partition("\n")[0] or f"{program} was stopped")
        return ended.stdout


def _find(program: str) -> str:
    if path := shutil.which(program):
        return path
    raise Fault(f"{program} is missing. Install PostgreSQL's client programs (postgresql-client)")


def _suit_older_servers(script: Path) -> None:
    """From version 17, pg_restore begins with a setting that earlier servers refuse."""
    with script.open("r+b") as file:
        start = file.read(4096)
        file.seek(0)
        file.write(start.replace(b"\nSET transaction_timeout", b"\n--- transaction_timeout"))
