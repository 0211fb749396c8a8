"""Who can read Manita's files, and how SQLite's log is kept."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection
from django.db.backends.utils import CursorWrapper

from manita import environment
from manita.environment import SQLITE_LOG_BYTES
from manita.storage import open_database
from manita.storage.checkpoints import checkpoint
from tests.databases import using
from tests.programs import is_root
from tests.servers import eventually

from .commands import as_the_usual_one, back_up, restore, run_sql, share_assets_with
from .forks import ForkedServer
from .visitors import health

NOBODY = 65534


@pytest.mark.parametrize("named", [False, True], ids=["in the data folder", "named by the URL"])
def test_files_that_others_could_read_are_made_private_at_a_start(use_database, tmp_path, named):
    file, folder = use_database("sqlite", as_the_usual_one), tmp_path / ("data" if named else "")
    (tmp_path / "backups").mkdir()
    folder.mkdir(exist_ok=True)
    share_assets_with(folder)
    run_sql("SELECT * FROM games_guest")  # while this is connected, there are a -wal and a -shm
    (folder / "secret-key").write_text("key")
    files = [folder / "secret-key", tmp_path / "backups/manita-before-upgrade"]
    files += [Path(f"{file}{ending}") for ending in ("", "-wal", "-shm", "-lock")]
    for each in files:
        if not each.exists():
            each.touch()
        each.chmod(0o664)
    url = f"sqlite:///{file}" if named else ""
    with ForkedServer(MANITA_DATA_DIR=str(folder), DATABASE_URL=url):
        assert [each.stat().st_mode & 0o777 for each in files] == [0o600] * 6


def test_a_new_database_that_the_url_names_is_private_from_the_first(db, tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/club.sqlite3")
    usual = os.umask(0)
    try:
        with using(environment.database(None)), open_database() as database:
            assert database.try_lock()
            run_sql("CREATE TABLE first (id integer)")
            modes = [file.stat().st_mode & 0o777 for file in tmp_path.glob("club.sqlite3*")]
    finally:
        os.umask(usual)
    assert len(modes) >= 4  # with -wal, -shm and -lock
    assert set(modes) == {0o600}


def test_a_folder_that_the_url_names_by_mistake_is_left_as_it_is(tmp_path, monkeypatch):
    tmp_path.chmod(0o755)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}")
    environment.database(tmp_path)
    assert tmp_path.stat().st_mode & 0o777 == 0o755


@pytest.mark.skipif(not is_root(), reason="only root can give a file away")
def test_what_root_restores_belongs_to_the_servers_user(use_database, tmp_path):
    use_database("sqlite", as_the_usual_one)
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
    use_database, tmp_path, monkeypatch
):
    def execute_beside_a_writer(cursor, sql, *arguments, execute=CursorWrapper.execute):
        if "wal_checkpoint" in sql:
            writer = sqlite3.connect(file, timeout=0)
            with closing(writer), pytest.raises(sqlite3.OperationalError, match="locked"):
                writer.execute("DELETE FROM ballast")
        return execute(cursor, sql, *arguments)

    file = use_database("sqlite")
    connection.close()
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{file}")
    connection.settings_dict.update(environment.database(tmp_path))
    run_sql(f"CREATE TABLE ballast AS SELECT zeroblob({2 * SQLITE_LOG_BYTES})")
    assert file.stat().st_size < SQLITE_LOG_BYTES
    monkeypatch.setattr(CursorWrapper, "execute", execute_beside_a_writer)
    checkpoint()
    assert file.stat().st_size > 2 * SQLITE_LOG_BYTES


def test_a_server_keeps_the_log_short(use_database):
    log = Path(f"{use_database('sqlite', as_the_usual_one)}-wal")
    with ForkedServer() as site:
        run_sql(
            "PRAGMA wal_autocheckpoint=0",
            f"CREATE TABLE ballast AS SELECT zeroblob({2 * SQLITE_LOG_BYTES})",
        )
        # The write that follows a checkpoint starts the log again.
        eventually(lambda: health(site)[0] == 200 and log.stat().st_size <= SQLITE_LOG_BYTES)
