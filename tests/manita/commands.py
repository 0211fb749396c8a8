"""Running `manita backup` and `manita restore` on the test's database, and seeing what it holds."""

import subprocess
import sys
from pathlib import Path

from django.conf import settings
from django.db import connection

from tests.servers import ROOT, database_url

from .visitors import plain_environment


def manita(*arguments, most_blocks="unlimited", **variables):
    """The finished process. A limit on the size of a file stands in for a full disk."""
    limited = ["/bin/sh", "-c", f'ulimit -f {most_blocks} && exec "$@"', "sh"]
    variables = {"DATABASE_URL": database_url(), "PYTHONDONTWRITEBYTECODE": "1", **variables}
    environment = plain_environment(Path(), MANITA_DATA_DIR=str(settings.DATA_DIR), **variables)
    connection.close()  # or the test itself would be using the database
    command = [*limited, sys.executable, "-m", "manita"]
    options = {"cwd": ROOT, "env": environment, "capture_output": True, "text": True}
    return subprocess.run([*command, *arguments], timeout=120, **options)


def back_up(folder):
    ended = manita("backup", folder)
    assert (ended.returncode, ended.stderr) == (0, "")
    return Path(ended.stdout.strip())


def restore(file):
    """Returns the copy of what was replaced, if there is one."""
    ended = manita("restore", file)
    assert (ended.returncode, ended.stderr) == (0, "")
    kept = ended.stdout.partition("is kept in ")[2].strip()
    return kept and Path(kept)


def refusal(*arguments, **options):
    """The one line with which the command fails."""
    ended = manita(*arguments, **options)
    assert (ended.returncode, ended.stdout) == (1, "")
    [line] = ended.stderr.splitlines()
    return line


def contents():
    """Every table's columns and rows."""
    found = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            cursor.execute(f"SELECT * FROM {table}")
            columns = [column[0] for column in cursor.description]
            found[table] = columns, sorted(cursor.fetchall(), key=repr)
    return found
