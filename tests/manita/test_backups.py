"""`manita backup` and `manita restore`, on both databases."""

import os
import re
import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection

from tests.games.conquian.positions import RECORDED
from tests.servers import Server, database_url
from tests.tables import new_guest, seat_recorded

from .commands import back_up, contents, manita, refusal, restore
from .visitors import is_recorded, play_on, sit_at

HAND = RECORDED[0]


@pytest.fixture
def played(empty_database):
    call_command("migrate", verbosity=0)
    guests = [new_guest(name="Ñoña"), new_guest()]
    return seat_recorded(*guests, HAND, upto=10), guests


def test_a_backup_taken_during_play_is_restored_and_played_on(played, tmp_path):
    def finish_the_hand():
        with sit_at(site, table, guests[0]) as first, sit_at(site, table, guests[1]) as second:
            play_on(table, HAND, (first, second))
        assert is_recorded(table, HAND)

    (table, guests), folder = played, tmp_path / "mis respaldos/año 'uno'"
    with Server() as site:
        early = back_up(folder)
        with ThreadPoolExecutor() as threads:
            asked = {"DATABASE_URL": database_url()}
            running = [threads.submit(manita, "backup", folder, **asked) for _ in range(2)]
            finish_the_hand()
        assert [each.result().returncode for each in running] == [0, 0]
        assert "is using the database" in refusal("restore", early)
        assert is_recorded(table, HAND)
        site.stop(kill=True)

        # The two are one file if they were taken in the same second, between the same two moves.
        later = {Path(each.result().stdout.strip()) for each in running}
        assert early not in later
        assert set(folder.iterdir()) == {early, *later}
        for file in folder.iterdir():
            assert re.fullmatch(r"manita-20\d\d-\d\d-\d\d-\d{6}-\w{8}\.(dump|sqlite3)", file.name)
            assert file.stat().st_mode & 0o777 == 0o600
        kept = restore(early)
        assert not is_recorded(table, HAND)
        site.start()
        finish_the_hand()
    restore(kept)
    assert is_recorded(table, HAND)


def test_a_later_versions_database_is_replaced_whole(played, tmp_path):
    before, backup = contents(), back_up(tmp_path / "mine")
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE games_cup (won_by varchar(32) REFERENCES games_guest (id))")
        cursor.execute("INSERT INTO games_cup SELECT id FROM games_guest")
        cursor.execute("ALTER TABLE games_table ADD COLUMN felt integer")
        cursor.execute(
            "INSERT INTO django_migrations (app, name, applied)"
            " VALUES ('games', '0099_cups', CURRENT_TIMESTAMP)"
        )
    later, kept = contents(), restore(backup)
    assert contents() == before
    restore(kept)
    assert contents() == later
    with Server() as site:
        assert "A later Manita" in site.log.read_text()


def test_what_cannot_be_done_gets_one_line_and_loses_nothing(played, tmp_path):
    before, backup = contents(), back_up(folder := tmp_path / "mine")
    whole = backup.read_bytes()
    middle = len(whole) * 19 // 20  # among the rows, in both kinds of file
    damaged = {
        "empty": b"",
        "text": b"not a backup" * 100,
        "cut short": whole[:middle],
        "overwritten": whole[:middle] + b"\xff" * min(8192, len(whole) - middle),
        backup.name: whole[:-1] + bytes([whole[-1] ^ 1]),
    }
    damaged["overwritten"] += whole[len(damaged["overwritten"]) :]
    for name, content in damaged.items():
        (tmp_path / name).write_bytes(content)
        assert "it is damaged" in refusal("restore", tmp_path / name), name
    assert "No such file" in refusal("restore", tmp_path / "missing")
    assert "Name one of the backups in it" in refusal("restore", folder)
    assert "Not a directory" in refusal("backup", backup)
    assert re.search("disk|too large", refusal("backup", folder, most_blocks=80))
    assert re.search("disk|too large", refusal("restore", backup, most_blocks=80))
    if connection.vendor == "postgresql":
        assert "pg_dump is missing" in refusal("backup", folder, PATH="")
        assert "pg_restore is missing" in refusal("restore", backup, PATH="")
    assert contents() == before
    assert list(folder.iterdir()) == [backup]
    assert not list(tmp_path.rglob(".unfinished*"))


def test_a_new_machine_has_nothing_to_back_up_and_takes_a_backup(played, tmp_path):
    backup, before = back_up(tmp_path / "mine"), contents()
    if connection.vendor == "sqlite":
        connection.close()
        (tmp_path / "old.sqlite3").unlink()
    else:
        connection.cursor().execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    assert "has stored nothing there" in refusal("backup", tmp_path / "mine")
    assert not restore(backup)
    assert contents() == before


@pytest.mark.parametrize(
    "ruined",
    [
        lambda whole: b"ruin" * 5000,
        lambda whole: whole.replace(b"CREATE TABLE", b"CREATE \xffABLE"),
    ],
    ids=["all of it", "its schema"],
)
def test_a_damaged_sqlite_database_is_kept_as_it_was_and_replaced(sqlite, tmp_path, ruined):
    call_command("migrate", verbosity=0)
    before, backup = contents(), back_up(tmp_path / "mine")
    (tmp_path / "old.sqlite3").write_bytes(ruin := ruined(backup.read_bytes()))
    for command in (["backup", tmp_path / "mine"], ["--port", "0"]):
        assert re.search("not a database|is damaged", refusal(*command))
    assert restore(backup).read_bytes() == ruin
    assert contents() == before


def test_a_backup_clears_away_what_a_killed_one_left(sqlite, tmp_path):
    call_command("migrate", verbosity=0)
    killed, running = (tmp_path / "mine" / f".unfinished-{name}" for name in "ab")
    for drafts in (killed, running):
        (drafts / "draft").mkdir(parents=True)
    os.utime(killed, (0, 0))
    assert {back_up(tmp_path / "mine"), running} == set((tmp_path / "mine").iterdir())


def test_a_postgresql_restore_drops_nothing_that_it_has_not_kept(postgres, tmp_path):
    call_command("migrate", verbosity=0)
    before, backup = contents(), back_up(tmp_path / "mine")
    connection.cursor().execute("DROP TABLE games_table CASCADE")
    assert restore(backup).exists()
    assert contents() == before

    connection.cursor().execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    connection.cursor().execute("CREATE TABLE recipes AS SELECT 7 AS id")
    assert "another program's tables" in refusal("restore", backup)
    assert contents() == {"recipes": (["id"], [(7,)])}


def test_a_sqlite_file_that_was_copied_with_its_log_is_restored_with_it(sqlite, tmp_path):
    with closing(sqlite3.connect(tmp_path / "theirs", isolation_level=None)) as theirs:
        theirs.executescript("PRAGMA journal_mode=WAL; CREATE TABLE games_table AS SELECT 7 AS id")
        for ending in ("", "-wal"):
            shutil.copy(tmp_path / f"theirs{ending}", tmp_path / f"copy{ending}")
    restore(tmp_path / "copy")
    assert contents() == {"games_table": (["id"], [(7,)])}


def test_a_postgresql_restore_that_fails_at_its_end_changes_nothing(postgres, tmp_path):
    call_command("migrate", verbosity=0)
    with connection.cursor() as cursor:  # a row that breaks its own rule can be dumped, not loaded
        cursor.execute(
            "CREATE FUNCTION public.is_fine() RETURNS bool LANGUAGE sql AS 'SELECT true';"
            "CREATE TABLE odd (n int CHECK (public.is_fine())); INSERT INTO odd VALUES (1);"
            "CREATE OR REPLACE FUNCTION is_fine() RETURNS bool LANGUAGE sql AS 'SELECT false'"
        )
    by_hand = ["pg_dump", "-Fc", "-f", tmp_path / "by-hand", postgres.url]
    subprocess.run(by_hand, check=True)
    connection.cursor().execute("DROP TABLE odd")
    new_guest()
    before = contents()
    assert "violates check constraint" in refusal("restore", tmp_path / "by-hand")
    assert contents() == before
