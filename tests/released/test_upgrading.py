"""An upgrade is all or nothing, says what it does, and has a way back."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import psycopg
import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from manita.storage.faults import Fault
from tests.manita.commands import back_up, contents, manita, restore
from tests.manita.visitors import fetch
from tests.programs import listens
from tests.servers import ROOT, Server, database_url, eventually

from .stored import VERSION_1_0, VERSION_1_1, upgrade_here

each_release = pytest.mark.parametrize("stored", [VERSION_1_0, VERSION_1_1], ids=["1.0", "1.1"])


def steps_left():
    executor = MigrationExecutor(connection)
    return len(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@each_release
def test_a_kill_at_any_step_leaves_it_as_it_was_or_upgraded(empty_database, stored, tmp_path):
    stored.fill()
    before, steps, undone = contents(), steps_left(), 0
    connection.close()  # or the test would be taken for an older server
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    command = [sys.executable, "-m", "tests.released.killing"]
    with subprocess.Popen(command, cwd=ROOT, env=Server().environment, **pipes) as starts:
        while int(starts.stdout.readline()) == -signal.SIGKILL:
            if steps_left():
                assert contents() == before
                undone += 1
            connection.close()
            starts.stdin.write("again\n")
        starts.stdin.write("\n")
    assert undone >= steps
    assert not steps_left()
    stored.check_it_reads_the_same()
    if connection.vendor == "sqlite":
        assert len(list((tmp_path / "backups").iterdir())) == 1


@pytest.mark.parametrize("app", ["games", "lobby"])
def test_a_database_that_an_earlier_version_left_half_upgraded_opens(empty_database, app):
    VERSION_1_0.fill()
    call_command("migrate", "games", "0002" if app == "games" else "0003", verbosity=0)
    call_command("migrate", app, "0002", verbosity=0)
    MigrationRecorder.Migration.objects.filter(app=app, name__startswith="0002").delete()
    upgrade_here()
    assert not steps_left()
    VERSION_1_0.check_it_reads_the_same()


@each_release
def test_the_way_back_leaves_exactly_what_the_old_version_had(empty_database, stored, tmp_path):
    stored.fill()
    before, backup = contents(), back_up(tmp_path / "mine")
    assert contents() == before
    connection.close()
    with Server() as site:
        assert fetch(site, "/play/friend/", {}).status == 302
    after = contents()

    kept = restore(backup)
    assert contents() == before
    restore(kept)
    assert contents() == after
    if connection.vendor == "sqlite":
        [own_copy] = tmp_path.glob("backups/*before-upgrade*")
        assert str(own_copy) in site.log.read_text()
        restore(own_copy)
        assert contents() == before


def test_it_is_refused_while_an_older_server_runs(empty_database):
    VERSION_1_1.fill()
    before, name = contents(), connection.settings_dict["NAME"]
    is_sqlite = connection.vendor == "sqlite"
    # Between moves, an older server is no more than an idle connection.
    with closing(sqlite3.connect(name) if is_sqlite else psycopg.connect(database_url())) as older:
        older.execute("SELECT * FROM games_table").fetchall()
        older.commit()
        with pytest.raises(Fault, match=r"an older Manita .* Stop that"):
            upgrade_here()
    assert contents() == before
    upgrade_here()
    assert not steps_left()


def test_visitors_and_the_host_are_told_of_a_long_upgrade(empty_database, tmp_path):
    VERSION_1_1.fill()
    connection.close()
    os.mkfifo(gate := tmp_path / "gate")
    first = Server(DJANGO_SETTINGS_MODULE="tests.released.held_up", MANITA_TEST_GATE=str(gate))
    second = Server()
    with ThreadPoolExecutor() as threads:
        with gate.open("r+b", buffering=0):
            starting = [threads.submit(first.start)]
            eventually(lambda: "Upgrading: " in first.log.read_text(), 60)
            starting.append(threads.submit(second.start))
            eventually(lambda: "Waiting for another Manita" in second.log.read_text(), 60)
            for site in (first, second):
                assert listens(site.port)
                page = fetch(site, "/t/any/", Accept_Language="es-MX")
                assert (page.status, page.headers["Refresh"]) == (503, "5")
                assert "se está actualizando" in page.text
                style = page.text.partition('rel="stylesheet" href="')[2].partition('"')[0]
                assert fetch(site, style).status == 200
            assert "was not saved" in fetch(first, "/play/friend/", {}).text
            assert fetch(first, "/healthz").status == 503
        sites = [started.result() for started in starting]
    statuses = [fetch(site, "/").status for site in sites]
    for site in sites:
        site.stop()
    assert statuses == [200, 200]
    assert "The database is upgraded." in first.log.read_text()
    assert "Upgrading" not in second.log.read_text()


def test_it_does_not_begin_without_room_on_the_disk(empty_database, monkeypatch, tmp_path):
    VERSION_1_0.fill()
    before = contents()
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=1000))
    with pytest.raises(Fault, match=r"needs \d+ MB of free disk, and has 0 MB"):
        upgrade_here()
    assert contents() == before
    assert not list(tmp_path.glob("backups/*"))


def test_a_disk_that_fills_in_the_middle_changes_nothing(sqlite, tmp_path):
    VERSION_1_0.fill()
    with Server(DATABASE_URL=f"sqlite:///{tmp_path}/other.sqlite3"):
        pass  # so that the static files are not what fills it
    before = contents()
    connection.close()  # which folds the log into the file
    blocks = (tmp_path / "old.sqlite3").stat().st_size // 512
    ended = manita("--port", "0", most_blocks=blocks + 8)
    assert "A copy from before" in ended.stderr
    assert ended.stderr.splitlines()[-1].endswith("nothing has changed: disk I/O error")
    assert contents() == before
