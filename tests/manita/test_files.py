"""Who can read Manita's files, and how SQLite's log is kept."""

import os
import sqlite3
from contextlib import closing

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.backends.utils import CursorWrapper

from manita import environment
from manita.environment import SQLITE_LOG_BYTES
from manita.storage.checkpoints import checkpoint
from tests.programs import is_root
from tests.servers import Server, eventually

from .commands import back_up, restore, run_sql
from .visitors import health

NOBODY = 65534


@pytest.mark.parametrize("named", [False, True], ids=["in the data folder", "named by the URL"])
def test_the_database_is_private_however_it_was_found(transactional_db, tmp_path, named):
    def modes():
        files = [*tmp_path.glob("*.sqlite3*"), *tmp_path.glob("backups/*"), tmp_path / "secret-key"]
        return {file: file.stat().st_mode & 0o777 for file in files}

    url = f"sqlite:///{tmp_path}/club.sqlite3" if named else ""
    site = Server(MANITA_DATA_DIR=str(tmp_path), DATABASE_URL=url)
    site.options = {"umask": 0}
    with site:
        assert list(modes().values()) == [0o600] * 5  # with -wal, -shm and -lock
        site.stop(kill=True)
        (tmp_path / "backups").mkdir()
        (tmp_path / "backups/manita-before-upgrade").touch()
        for file in modes():
            file.chmod(0o664)
        site.start()
        assert list(modes().values()) == [0o600] * 6


def test_a_folder_that_the_url_names_by_mistake_is_left_as_it_is(tmp_path, monkeypatch):
    tmp_path.chmod(0o755)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}")
    environment.database(tmp_path)
    assert tmp_path.stat().st_mode & 0o777 == 0o755


@pytest.mark.skipif(not is_root(), reason="only root can give a file away")
def test_what_root_restores_belongs_to_the_servers_user(sqlite, tmp_path):
    call_command("migrate", verbosity=0)
    backup, home = back_up(tmp_path / "mine"), tmp_path / "home"
    home.mkdir()
    os.chown(home, NOBODY, NOBODY)
    for _first_a_new_machine in range(2):
        restore(backup, MANITA_DATA_DIR=f"{home}/.local/share/manita", DATABASE_URL="")
    made = {file.name: (file.stat().st_uid, file.stat().st_gid) for file in home.rglob("*")}
    assert made.keys() > {
        ".local",
        "secret-key",
        "manita.sqlite3",
        "manita.sqlite3-lock",
        "backups",
    }
    assert set(made.values()) == {(NOBODY, NOBODY)}


def test_a_commit_makes_no_checkpoint_and_a_checkpoint_lets_nobody_write(
    sqlite, tmp_path, monkeypatch
):
    def execute_beside_a_writer(cursor, sql, *arguments, execute=CursorWrapper.execute):
        if "wal_checkpoint" in sql:
            writer = sqlite3.connect(file, timeout=0)
            with closing(writer), pytest.raises(sqlite3.OperationalError, match="locked"):
                writer.execute("DELETE FROM ballast")
        return execute(cursor, sql, *arguments)

    connection.close()
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{(file := tmp_path / 'old.sqlite3')}")
    connection.settings_dict.update(environment.database(tmp_path))
    run_sql(f"CREATE TABLE ballast AS SELECT zeroblob({2 * SQLITE_LOG_BYTES})")
    assert file.stat().st_size < SQLITE_LOG_BYTES
    monkeypatch.setattr(CursorWrapper, "execute", execute_beside_a_writer)
    checkpoint()
    assert file.stat().st_size > 2 * SQLITE_LOG_BYTES


def test_a_server_keeps_the_log_short(sqlite, tmp_path):
    with Server() as site:
        run_sql(
            "PRAGMA wal_autocheckpoint=0",
            f"CREATE TABLE ballast AS SELECT zeroblob({2 * SQLITE_LOG_BYTES})",
        )
        log = tmp_path / "old.sqlite3-wal"
        # The write that follows a checkpoint starts the log again.
        eventually(lambda: health(site)[0] == 200 and log.stat().st_size <= SQLITE_LOG_BYTES)
