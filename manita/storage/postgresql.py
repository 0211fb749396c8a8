"""Backups and locks for PostgreSQL. A backup is pg_dump's archive of Manita's own tables."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import psycopg
from django.conf import settings
from django.db import connections
from psycopg.conninfo import make_conninfo

from .archives import Archive, find
from .contents import RECORD, Contents
from .database import UPGRADING, Database
from .faults import Fault
from .sessions import MARK, MARK_AS_SERVING, SCHEMA

LOCK = 0x6D616E697461  # any number that no other program takes: "manita"

TABLES = f"SELECT relname FROM pg_class WHERE relnamespace = {SCHEMA} AND relkind = 'r'"
# A server marks its connections with its schema. Up to version 1.2 none did, so an unmarked one
# with our role and name counts too, unless what it last did shows it to be a spare of PgBouncer's.
SERVERS = f"""
SELECT count(*) FROM pg_stat_activity AS other
LEFT JOIN pg_locks AS mark ON (mark.pid, locktype, classid) = (other.pid, 'advisory', {MARK})
WHERE datname = current_database() AND application_name <> '{UPGRADING}' AND coalesce(
    mark.objid = {SCHEMA},
    usename = session_user AND application_name = current_setting('application_name')
        AND lower(query) NOT IN ('', 'discard all', 'select 1')
)
"""


class PostgreSQL(Database):
    suffix = ".dump"
    room_to_upgrade = 1  # it alters tables in place, and needs room for new indexes and its log

    def __init__(self) -> None:
        pooled: Any = connections["default"]
        self.home = settings.DATA_DIR / "secret-key"
        self.parameters = pooled.get_connection_params()
        # Connect directly, because the pool would hide the reason for a failure to connect.
        self.connection = psycopg.connect(**self.parameters, autocommit=True)
        self._check_session_is_kept()
        self.connection.execute("SET statement_timeout = 0")
        self._ask(f"SELECT pg_advisory_lock_shared({MARK}, 0)")  # it serves no schema yet
        self.schema = self._ask(f"SELECT {SCHEMA}::regnamespace::text")
        if not self.schema:
            raise Fault("its schema does not exist. Create it, or check DATABASE_URL")

    def try_lock(self) -> bool:
        return bool(self._ask(f"SELECT pg_try_advisory_lock({LOCK})"))

    def unlock(self) -> None:
        self._ask(f"SELECT pg_advisory_unlock({LOCK})")

    def stay_connected(self) -> None:
        self._ask(MARK_AS_SERVING)

    def disconnect_django(self) -> None:
        pooled: Any = connections["default"]
        pooled.close()
        pooled.close_pool()

    def close(self) -> None:
        self.disconnect_django()
        self.connection.close()

    def is_in_use(self) -> bool:
        return bool(self._ask(SERVERS))

    def contents(self) -> Contents:
        found = Contents({name for [name] in self.connection.execute(TABLES)}, set())
        if RECORD in found.tables:
            with self._despite_damage():
                found.migrations.update(self.connection.execute(f"SELECT app, name FROM {RECORD}"))
        return found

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
        self._dump(file, self.contents().own_tables)
        Archive(file, self.schema)

    def write_copy(self, file: Path) -> None:
        if not (tables := (found := self.contents()).own_tables) - {RECORD}:
            return
        if not found.is_manitas:
            raise Fault("the database holds another program's tables. Check DATABASE_URL")
        damaged = {table for table in tables if not self._can_read(table)}
        for table in damaged:
            self._salvage(table, Path(f"{file}-{table}.csv"))
        file.touch()
        if tables - damaged:
            self._dump(file, tables - damaged)

    @contextmanager
    def checked(self, backup: Path) -> Iterator[Callable[[], None]]:
        archive = Archive(backup, self.schema)
        yield lambda: archive.load(self.schema, replaced=self.contents())

    def _check_session_is_kept(self) -> None:
        """Locks, settings and pg_dump all need a connection to keep its own server process."""
        question = "SELECT pg_backend_pid()"
        with psycopg.connect(**self.parameters, autocommit=True) as other:
            askers = (self.connection, self.connection, other)
            first, again, others = (each.execute(question).fetchone() for each in askers)
        if not first == again != others:
            raise Fault("Manita needs session pooling. Set pool_mode = session in PgBouncer")

    def _dump(self, file: Path, tables: set[str]) -> None:
        # It is given what Django connects with, and of several hosts the one that answered.
        info, for_psycopg = self.connection.info, ("context", "cursor_factory", "prepare_threshold")
        reached = {"host": info.host, "hostaddr": info.hostaddr or None, "port": info.port}
        left_out = dict.fromkeys((*for_psycopg, "password", "sslpassword"))
        options = ["--dbname", make_conninfo(**self.parameters | reached | left_out)]
        options += [f"--table={self.schema}.{table}" for table in tables]
        with self._passwords() as variables:
            ended = subprocess.run(
                [find("pg_dump"), "--no-password", "--format=custom", "--file", file, *options],
                env={**os.environ, **variables},
                capture_output=True,
                errors="replace",
                restore_signals=False,  # or a limit on file size would kill it without a word
            )
        if ended.returncode:
            raise Fault(ended.stderr.strip().partition("\n")[0] or "pg_dump was stopped")

    @contextmanager
    def _passwords(self) -> Iterator[dict[str, str]]:
        """Variables that give pg_dump the passwords, since any user can read its arguments."""
        variables = {"PGPASSWORD": self.connection.info.password}
        with NamedTemporaryFile("w") as services:
            if for_key := self.parameters.get("sslpassword"):  # libpq has no variable for this one
                print(f"[manita]\nsslpassword={for_key}", file=services, flush=True)
                variables |= {"PGSERVICEFILE": services.name, "PGSERVICE": "manita"}
            yield variables

    def _can_read(self, table: str) -> bool:
        with self._despite_damage():
            self._ask(f"SELECT count(each::text) FROM {table} AS each")
            return True
        return False

    def _salvage(self, table: str, file: Path) -> None:
        """Write the rows of a damaged table page by page, so that a bad page loses only its own."""
        pages = self._ask(
            f"SELECT pg_relation_size('{table}') / current_setting('block_size')::int"
        )
        with file.open("wb") as written, self.connection.cursor() as cursor:
            cursor.execute("SET enable_seqscan = off")
            for page in range(pages):
                rows = (
                    f"SELECT * FROM {table} WHERE ctid > '({page},0)' AND ctid < '({page + 1},0)'"
                )
                copying = f"COPY ({rows}) TO STDOUT (FORMAT csv, HEADER {not written.tell()})"
                with self._despite_damage(), cursor.copy(copying) as copy:
                    written.writelines(copy)

    @contextmanager
    def _despite_damage(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as fault:
            # The classes of bad data, of a size past all limits, of a bad file and of corruption.
            if not (fault.sqlstate or "").startswith(("22", "54", "58", "XX")):
                raise

    def _ask(self, question: str) -> Any:
        [[answer]] = self.connection.execute(question)
        return answer
