"""Reading an archive of pg_dump's, and filling the database from it.

Only rows are taken from it, and Manita's migrations make the tables. So it does not matter what
else the archive holds, which schema it came from, or who owned what.
"""

import re
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from .contents import APPS, RECORD, Contents
from .faults import Fault

# The lines that matter in the script that pg_restore writes. A table's rows follow its COPY.
ENCODING = re.compile(r"SET client_encoding = '(\w+)';")
COPY = re.compile(r"COPY (.+?)\.(\w+) (\([\w\", ]+\)) FROM stdin;")
SETVAL = re.compile(r"SELECT pg_catalog\.setval\('(.+)\.(\w+)_id_seq', (\d+, \w+)\);")


class Part(NamedTuple):
    """A table's rows, or the value of its sequence."""

    schema: str  # quoted, if SQL would need that
    table: str
    statement: str  # which puts it back, in whichever schema is current
    rows: Iterator[bytes] | None = None


class Archive:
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
        command = [find("pg_restore"), "--data-only", "--file=-", str(self.file)]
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


def find(program: str) -> str:
    if path := shutil.which(program):
        return path
    raise Fault(f"{program} is missing. Install PostgreSQL's client programs (postgresql-client)")
