"""Running `manita backup` and `manita restore` on the test's database, and seeing what it holds."""

import subprocess
import sys
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from unittest.mock import patch

from django.conf import settings
from django.db import connection

from manita import command
from tests.servers import ROOT, database_url

from .visitors import plain_environment


def manita(*arguments, most_blocks="unlimited", **variables):
    """The finished process. A limit on the size of a file stands in for a full disk."""
    limited = ["/bin/sh", "-c", f'ulimit -f {most_blocks} && exec "$@"', "sh"]
    usual = {"DATABASE_URL": database_url(), "MANITA_DATA_DIR": str(settings.DATA_DIR)}
    environment = plain_environment(Path(), PYTHONDONTWRITEBYTECODE="1", **usual | variables)
    connection.close()  # or the test itself would be using the database
    program = [*limited, sys.executable, "-m", "manita"]
    options = {"cwd": ROOT, "env": environment, "capture_output": True, "text": True}
    return subprocess.run([*program, *arguments], timeout=120, **options)


def _run(*arguments, **options):
    """Like `manita`. It saves starting Python, unless a server or other settings are wanted."""
    if options or arguments[0] not in ("backup", "restore"):
        return manita(*arguments, **options)
    connection.close()
    argv, printed = ["manita", *map(str, arguments)], StringIO()
    with patch("sys.argv", argv), patch("django.setup"), redirect_stdout(printed):
        try:
            command.main()
        except SystemExit as ending:
            return subprocess.CompletedProcess(argv, 1, printed.getvalue(), ending.code)
    return subprocess.CompletedProcess(argv, 0, printed.getvalue(), "")


def back_up(folder, **variables):
    ended = _run("backup", folder, **variables)
    assert (ended.returncode, ended.stderr) == (0, "")
    return Path(ended.stdout.strip())


def restore(file, **variables):
    """Returns the copy of what was replaced, if there is one."""
    ended = _run("restore", file, **variables)
    assert (ended.returncode, ended.stderr) == (0, "")
    kept = ended.stdout.partition("is kept in ")[2].strip()
    return kept and Path(kept)


def refusal(*arguments, **options):
    """The one line with which the command fails."""
    ended = _run(*arguments, **options)
    assert (ended.returncode, ended.stdout) == (1, "")
    [line] = ended.stderr.splitlines()
    return line


def run_sql(*statements):
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def by_hand(file):
    """Copy the whole database with its own tool, as version 1.2 did for a backup."""
    if connection.vendor == "sqlite":
        run_sql(f"VACUUM INTO '{file}'")
    else:
        subprocess.run(["pg_dump", "-Fc", "-f", file, database_url()], check=True)
    return file


def contents():
    """Every table's columns and rows."""
    found = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            cursor.execute(f"SELECT * FROM {table}")
            columns = [column[0] for column in cursor.description]
            found[table] = columns, sorted(cursor.fetchall(), key=repr)
    return found
