"""Connections, locks and backups for PostgreSQL. A backup is pg_dump's archive of our tables."""

import os
import re
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, NamedTuple, Self

import psycopg
from django.conf import settings
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from psycopg.conninfo import make_conninfo

from .contents import APPS, RECORD, Contents
from .database import UPGRADING, Database
from .faults import Fault

LOCK = 0x6D616E697461  # any number that no other program takes: "manita"

# The schema in which Django finds Manita's tables, or else the one in which it would make them.
SCHEMA = """coalesce(
    (SELECT relnamespace FROM pg_class WHERE oid = to_regclass('games_table')),
    (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
)"""
# An upgrade or a restore knows by this lock which schema a connection serves.
MARK = 0x6D616E69  # any number that no other program takes: "mani"
MARK_AS_SERVING = f"SELECT pg_advisory_lock_shared({MARK}, {SCHEMA}::int)"
# All sockets share one database thread, which a stuck lock must not block. The URL may set its own.
SET_LOCK_TIMEOUT = """
SELECT set_config(name, '5s', false) FROM pg_settings
WHERE name = 'lock_timeout' AND source <> 'client'
"""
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

# The lines that matter in the script that pg_restore writes. A table's rows follow its COPY.
ENCODING = re.compile(r"SET client_encoding = '(\w+)';")
COPY = re.compile(r"COPY (.+?)\.(\w+) (\([\w\", ]+\)) FROM stdin;")
SETVAL = re.compile(r"SELECT pg_catalog\.setval\('(.+)\.(\w+)_id_seq', (\d+, \w+)\);")


class Session(psycopg.Connection[Any]):
    """A server's connection. It sets itself up, because PgBouncer refuses start-up options."""

    @classmethod
    def connect(cls, *arguments: Any, **options: Any) -> Self:
        session = super().connect(*arguments, **options)
        session.execute(f"{SET_LOCK_TIMEOUT}; {MARK_AS_SERVING}")
        return session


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
                [_find("pg_dump"), "--no-password", "--format=custom", "--file", file, *options],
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


class Part(NamedTuple):
    """A table's rows, or the value of its sequence."""

    schema: str  # quoted, if SQL would need that
    table: str
    statement: str  # which puts it back, in whichever schema is current
    rows: Iterator[bytes] | None = None


class Archive:
    """An archive of pg_dump's, from which the database can be filled.

    Only rows are taken from it, and Manita's migrations make the tables. So it does not matter what
    else the archive holds, which schema it came from, or who owned what.
    """

    def __init__(self, file: Path, schema: str) -> None:
        """Read all of it. If it has several sites, take the one in that schema. Raises Fault."""
        self.file = file
        found: dict[str, Contents] = defaultdict(lambda: Contents(set(), set()))
        for part in self._parts():
            if part.rows:
                found[part.schema].tables.add(part.table)
            if part.rows and part.table == RECORD:
                rows = (row.decode(errors="replace").split("\t") for row in part.rows)
                found[part.schema].migrations.update((row[1], row[2]) for row in rows if row[2:])
        sites = [name for name in found if found[name].is_manitas]
        if len(sites) > 1 and schema not in sites:
            raise Fault(f"it holds several sites, and none of them in the schema {schema}")
        self.schema = sites[0] if len(sites) == 1 else schema
        self.contents = found[self.schema]
        self.contents.check_restorable()

    @transaction.atomic
    def load(self, schema: str, replaced: Contents) -> None:
        """Replace Manita's tables in that schema, wholly or not at all."""
        tables = self.contents.own_tables
        with connection.cursor() as cursor:
            cursor.execute(f"SET LOCAL search_path = {schema}; SET LOCAL statement_timeout = 0")
            if replaced.own_tables:
                # With no CASCADE, it fails where it would take someone else's view or key with it.
                cursor.execute(f"DROP TABLE {', '.join(replaced.own_tables)}")
            executor = MigrationExecutor(connection)
            executor.migrate([], plan=[(each, False) for each in self.contents.applied])
            cursor.execute(f"TRUNCATE {', '.join(tables)}; SET CONSTRAINTS ALL DEFERRED")
            for part in self._parts():
                if part.schema != self.schema or part.table not in tables:
                    continue
                if part.rows:
                    with cursor.copy(part.statement) as copy:
                        for row in part.rows:
                            copy.write(row)
                else:
                    cursor.execute(part.statement)
        # Another Django program in the same schema keeps its own migrations in the same table.
        executor.recorder.migration_qs.exclude(app__in=APPS).delete()
        for app, name in sorted(replaced.migrations):
            if app not in APPS:
                executor.recorder.record_applied(app, name)

    def _parts(self) -> Iterator[Part]:
        command = [_find("pg_restore"), "--data-only", "--file=-", str(self.file)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            assert process.stdout
            yield from _parts_in(process.stdout)
            complaint = process.communicate()[1].decode(errors="replace").partition("\n")[0]
        if process.returncode:
            raise Fault(f"it is damaged, or is not a PostgreSQL backup ({complaint.strip()})")


def _parts_in(script: Iterator[bytes]) -> Iterator[Part]:
    encoding = "UTF8"
    for line in (line.decode(errors="replace").rstrip() for line in script):
        if found := ENCODING.fullmatch(line):
            encoding = found[1]
        elif found := SETVAL.fullmatch(line):
            schema, table, value = found.groups()
            yield Part(schema, table, f"SELECT setval('{table}_id_seq', {value})")
        elif line.startswith("COPY "):
            rows = takewhile(lambda row: row.rstrip(b"\r\n") != b"\\.", script)
            if found := COPY.fullmatch(line):
                schema, table, columns = found.groups()
                statement = f"COPY {table} {columns} FROM STDIN (ENCODING '{encoding}')"
                yield Part(schema, table, statement, rows)
            for _row in rows:  # or what a player typed could be taken for a statement
                pass


def _find(program: str) -> str:
    if path := shutil.which(program):
        return path
    raise Fault(f"{program} is missing. Install PostgreSQL's client programs (postgresql-client)")
