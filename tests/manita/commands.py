"""Running the `manita` command on the test's database, and seeing what it holds."""

import shutil
import sqlite3
import subprocess
from contextlib import closing, redirect_stderr, redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from unittest.mock import patch

from django.conf import settings
from django.db import connection

from manita import command
from manita.gateway import static_files
from tests.servers import database_url

from .forks import Fork, run_manita
from .visitors import plain_environment


def start(*arguments, first=(), **variables):
    """The command with its real settings, in a process of its own."""
    usual = {"DATABASE_URL": database_url(), "MANITA_DATA_DIR": str(settings.DATA_DIR)}
    environment = plain_environment(Path(), **usual | variables)
    return Fork([*first, partial(run_manita, *arguments)], environment)


def manita(*arguments, **options):
    """The finished command. It runs in this process, unless it serves or is set up otherwise."""
    connection.close()  # or the test itself would be using the database
    if options or str(arguments[0]).startswith("-"):
        return start(*arguments, **options).finished()
    argv, printed, usage = ["manita", *map(str, arguments)], StringIO(), StringIO()
    with (
        patch("sys.argv", argv),
        patch("django.setup"),
        patch.dict("os.environ"),
        redirect_stdout(printed),
        redirect_stderr(usage),
    ):
        try:
            command.main()
        except SystemExit as ending:
            why = usage.getvalue() if ending.code == 2 else ending.code
            return subprocess.CompletedProcess(argv, 1, printed.getvalue(), why)
    return subprocess.CompletedProcess(argv, 0, printed.getvalue(), "")


def without_waiting():
    """Meanwhile a database that is in use is not given the usual moment to fall idle."""
    return patch("manita.storage.database.SHORT_WAIT_TRIES", 1)


def back_up(folder, **variables):
    ended = manita("backup", folder, **variables)
    assert (ended.returncode, ended.stderr) == (0, "")
    return Path(ended.stdout.strip())


def restore(file, **variables):
    """Returns the copy of what was replaced, if there is one."""
    ended = manita("restore", file, **variables)
    assert (ended.returncode, ended.stderr) == (0, "")
    kept = ended.stdout.partition("is kept in ")[2].strip()
    return kept and Path(kept)


def refusal(*arguments, **options):
    """The one line with which the command fails."""
    ended = manita(*arguments, **options)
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


def as_the_usual_one():
    """A step for `use_database`, which gives a SQLite file this version's tables at no cost."""
    with closing(sqlite3.connect(settings.DATA_DIR / "test.sqlite3")) as usual:
        usual.backup(connection.connection)


def share_assets_with(data_folder):
    """Spare a server that has that folder the work of compressing the static files."""
    static_files.collect()
    shutil.copytree(settings.DATA_DIR / "static", data_folder / "static", dirs_exist_ok=True)


def contents():
    """Every table's columns and rows."""
    found = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            cursor.execute(f"SELECT * FROM {table}")
            columns = [column[0] for column in cursor.description]
            found[table] = columns, sorted(cursor.fetchall(), key=repr)
    return found
