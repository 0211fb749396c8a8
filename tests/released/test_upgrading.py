"""An upgrade is all or nothing, says what it does, and has a way back."""

import shutil
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import psycopg
import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from manita.gateway import static_files
from manita.storage.faults import Fault
from tests.databases import migrate
from tests.manita.commands import back_up, contents, manita, restore, without_waiting
from tests.manita.forks import ForkedServer, full_disk, held_at, killed_at, replace
from tests.manita.visitors import fetch
from tests.servers import database_url, eventually

from .stored import VERSION_1_0, VERSION_1_1, VERSION_1_2

RECORDING_A_STEP = "django.db.migrations.recorder.MigrationRecorder.record_applied"
JUST_COMMITTED = "tqdm.tqdm.__exit__"


def steps_left():
    executor = MigrationExecutor(connection)
    return len(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def start_and_be(killed):
    assert manita("--port", "0", first=[killed]).returncode == -signal.SIGKILL


def test_a_kill_leaves_it_as_it_was_or_upgraded(use_database, kind, tmp_path):
    """Each release is also watched through every step: see `upgrade_in_one_piece`."""
    use_database(kind, VERSION_1_2.fill)
    before = contents()
    # SQLite's copy is written, and then it is named.
    copying = [killed_at("os.fsync", call) for call in (1, 2) if kind == "sqlite"]
    for killed in (*copying, killed_at(RECORDING_A_STEP, call=steps_left())):
        start_and_be(killed)
        assert contents() == before
    start_and_be(killed_at(JUST_COMMITTED))
    assert not steps_left()
    VERSION_1_2.check_it_reads_the_same()
    if kind == "sqlite":
        assert len(list((tmp_path / "backups").iterdir())) == 1


@pytest.mark.parametrize(("kind", "app"), [("sqlite", "lobby"), ("postgres", "games")])
def test_a_database_that_a_killed_migrate_left_half_upgraded_opens(use_database, kind, app):
    unrecorded = app, {"games": "0010_members_only", "lobby": "0005_tournaments"}[app]
    use_database(kind, VERSION_1_2.fill)
    executor = MigrationExecutor(connection)
    executor.migrate([unrecorded])
    executor.recorder.record_unapplied(*unrecorded)
    migrate()
    assert not steps_left()
    VERSION_1_2.check_it_reads_the_same()


@pytest.mark.parametrize("stored", [VERSION_1_0, VERSION_1_1], ids=["1.0", "1.1"])
def test_the_way_back_leaves_exactly_what_the_old_version_had(use_database, kind, stored, tmp_path):
    use_database(kind, stored.fill)
    before, backup = contents(), back_up(tmp_path / "mine")
    assert contents() == before
    stored.open(use_database, kind)
    restore(backup)
    assert contents() == before


def test_it_is_refused_while_an_older_server_runs(use_database, kind):
    file = use_database(kind, VERSION_1_2.fill)
    before = contents()
    # Between moves, an older server is no more than an idle connection.
    older = sqlite3.connect(file) if kind == "sqlite" else psycopg.connect(database_url())
    with closing(older), without_waiting():
        older.execute("SELECT * FROM games_table").fetchall()
        older.commit()
        with pytest.raises(Fault, match=r"an older Manita .* Stop that"):
            migrate()
    assert contents() == before


def test_the_host_is_told_of_a_long_upgrade_and_visitors_wait_for_it(use_database, kind, tmp_path):
    use_database(kind, VERSION_1_2.fill)
    before, go_on = contents(), tmp_path / "go-on"
    connection.close()
    first = ForkedServer(first=[held_at("tqdm.tqdm.update", until=go_on)])
    second = ForkedServer(first=[replace("manita.storage.database.SHORT_WAIT_TRIES", 1)])
    with ThreadPoolExecutor() as threads:
        starting, early = [threads.submit(first.start)], []
        try:
            eventually(lambda: "Upgrading the database" in first.log.read_text())
            starting.append(threads.submit(second.start))
            eventually(lambda: "Waiting for another Manita" in second.log.read_text())
            early = [threads.submit(fetch, site, "/play/friend/", {}) for site in (first, second)]
        finally:
            go_on.touch()
            sites = [started.result() for started in starting]
            statuses = [fetch(site, "/play/friend/", {}).status for site in sites]
            early_statuses = [visit.result().status for visit in early]
            for site in sites:
                site.stop()
    assert statuses == early_statuses == [302, 302]
    assert "%|" not in first.log.read_text()  # a log is not a terminal, so it gets no bar
    assert "The database is upgraded." in first.log.read_text()
    assert "Upgrading" not in second.log.read_text()
    if kind == "sqlite":
        [own_copy] = tmp_path.glob("backups/*before-upgrade*")
        assert str(own_copy) in first.log.read_text()
        restore(own_copy)
        assert contents() == before


def test_a_terminal_is_shown_a_progress_bar(use_database, capsys, monkeypatch):
    use_database("sqlite", VERSION_1_2.fill)
    steps = steps_left()
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    migrate()
    assert f"{steps}/{steps}" in capsys.readouterr().err


def test_it_does_not_begin_without_room_on_the_disk(use_database, kind, monkeypatch, tmp_path):
    use_database(kind, VERSION_1_0.fill)
    before = contents()
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=1000))
    with pytest.raises(Fault, match=r"needs \d+ MB of free disk, and has 0 MB"):
        migrate()
    assert contents() == before
    assert not list(tmp_path.glob("backups/*"))


def test_a_disk_that_fills_in_the_middle_changes_nothing(use_database):
    static_files.collect()  # so that the static files are not what fills it
    file = use_database("sqlite", VERSION_1_0.fill)
    before = contents()
    ended = manita("--port", "0", first=[full_disk(room=file.stat().st_size + 4096)])
    assert "A copy from before" in ended.stderr
    assert ended.stderr.splitlines()[-1].endswith("nothing has changed: disk I/O error")
    assert contents() == before
