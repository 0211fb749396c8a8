"""`manita backup` and `manita restore`, on both databases."""

import errno
import os
import re
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

from games.guests.models import Guest
from lobby import sweep
from manita.storage import backups, open_database
from tests.clock import clock
from tests.databases import migrate
from tests.games.conquian.positions import RECORDED
from tests.released.stored import VERSION_1_0
from tests.tables import new_guest, seat_recorded

from .commands import (
    as_the_usual_one,
    back_up,
    by_hand,
    contents,
    refusal,
    restore,
    run_sql,
    start,
    without_waiting,
)
from .forks import ForkedServer, full_disk
from .visitors import is_recorded, play_on, sit_at

HAND = RECORDED[0]


@pytest.fixture
def filled(use_database, kind):
    """The first release's database, since on PostgreSQL a restore runs its backup's migrations."""
    use_database(kind, VERSION_1_0.fill)


@pytest.fixture
def sqlite(use_database):
    return use_database("sqlite", as_the_usual_one)


def test_a_backup_taken_during_play_is_restored_long_after_and_played_on(
    use_database, kind, tmp_path
):
    def finish_the_hand():
        with sit_at(site, table, guests[0]) as first, sit_at(site, table, guests[1]) as second:
            play_on(table, HAND, (first, second))
        assert is_recorded(table, HAND)

    use_database(kind, as_the_usual_one if kind == "sqlite" else migrate)
    guests, folder = [new_guest(name="Ñoña"), new_guest()], tmp_path / "mis respaldos/año 'uno'"
    table = seat_recorded(*guests, HAND, upto=40)
    with ForkedServer() as site:
        early = back_up(folder)
        running = [start("backup", folder) for _ in range(2)]
        finish_the_hand()
        ended = [each.finished() for each in running]
        assert [each.returncode for each in ended] == [0, 0]
        with without_waiting():
            assert "is using the database" in refusal("restore", early)
        site.stop(kill=True)

        # Backups are one file if they were taken in the same second, between the same two moves.
        assert set(folder.iterdir()) == {early, *(Path(each.stdout.strip()) for each in ended)}
        for file in folder.iterdir():
            assert re.fullmatch(r"manita-20\d\d-\d\d-\d\d-\d{6}-\w{8}\.(dump|sqlite3)", file.name)
            assert file.stat().st_mode & 0o777 == 0o600
        clock.move(days=420)
        kept = restore(early)
        assert not is_recorded(table, HAND)
        site.start()
        sweep.do_chores()  # which would remove whoever has not been seen for so long
        assert Guest.objects.count() == 2
        finish_the_hand()
    if kind == "sqlite":  # the kill left the last moves in the log, which the copy must include
        restore(kept)
        assert is_recorded(table, HAND)


def test_a_restore_can_be_undone_from_the_copy_that_it_keeps(filled, tmp_path):
    before, backup = contents(), back_up(tmp_path / "mine")
    run_sql("UPDATE games_guest SET name = 'Reciente'")
    after, kept = contents(), restore(backup)
    assert contents() == before != after
    restore(kept)
    assert contents() == after


def test_a_backup_never_takes_the_name_of_another(sqlite, tmp_path, monkeypatch):
    seconds = iter(["2030-01-31-213000"] * 2 + ["2030-01-31-213001"])
    monkeypatch.setattr(backups, "_now", lambda: next(seconds))
    assert len({back_up(tmp_path / "mine") for _ in range(2)}) == 2


def test_a_later_versions_database_is_refused_until_an_earlier_backup_replaces_it(filled, tmp_path):
    before, backup = contents(), back_up(tmp_path / "mine")
    run_sql(
        "CREATE TABLE games_cup (won_by varchar(32) REFERENCES games_guest (id))",
        "INSERT INTO games_cup SELECT id FROM games_guest",
        "ALTER TABLE games_table ADD COLUMN felt integer",
        "INSERT INTO django_migrations (app, name, applied)"
        " VALUES ('games', '0099_cups', CURRENT_TIMESTAMP)",
    )
    later = contents()
    for command in (["backup", tmp_path / "mine"], ["--port", "0"]):
        assert re.search("a later version .* Install that version", refusal(*command))
    assert contents() == later
    kept = restore(backup)
    assert "from a later version" in refusal("restore", kept)
    assert contents() == before


def test_what_is_not_all_of_manitas_data_is_neither_restored_nor_replaced(filled, tmp_path):
    backup, before = back_up(tmp_path / "mine"), contents()
    run_sql("DROP TABLE games_move")
    partial = by_hand(tmp_path / "partial")
    run_sql("DELETE FROM django_migrations")
    unrecorded = by_hand(tmp_path / "unrecorded")  # as a file with only the schema is
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.constraint_checks_disabled():
        run_sql(*(f"DROP TABLE IF EXISTS {table}{cascade}" for table in before))
    run_sql("CREATE TABLE games_table AS SELECT 7 AS id")
    foreign = by_hand(tmp_path / "foreign")
    assert "another program's tables" in refusal("restore", backup)
    assert contents() == {"games_table": (["id"], [(7,)])}

    run_sql("DROP TABLE games_table")
    assert "has stored nothing there" in refusal("backup", tmp_path / "mine")
    assert not restore(backup)
    assert "it lacks games_move" in refusal("restore", partial)
    for file in (unrecorded, foreign):
        assert "no data of Manita's" in refusal("restore", file)
    assert contents() == before


def test_what_cannot_be_done_gets_one_line_and_loses_nothing(filled, tmp_path, monkeypatch):
    before, backup = contents(), back_up(folder := tmp_path / "mine")
    whole = backup.read_bytes()
    middle = len(whole) * 19 // 20  # among the rows, in both kinds of file
    damaged = {
        "text": b"not a backup" * 100,
        "cut short": whole[:middle],
        "overwritten": whole[:middle] + b"\xff" * min(8192, len(whole) - middle),
        backup.name: whole[:-1] + bytes([whole[-1] ^ 1]),
    }
    damaged["overwritten"] += whole[len(damaged["overwritten"]) :]
    for name, content in damaged.items():
        (tmp_path / name).write_bytes(content)
        assert "it is damaged" in refusal("restore", tmp_path / name), name
    (tmp_path / "empty").touch()
    assert re.search("it is damaged|no data", refusal("restore", tmp_path / "empty"))
    assert "No such file" in refusal("restore", tmp_path / "missing")
    assert "Name one of the backups in it" in refusal("restore", folder)
    assert "Not a directory" in refusal("backup", backup)
    for command in (["backup", folder], ["restore", backup]):
        assert re.search("disk|too large", refusal(*command, first=[full_disk(len(whole) // 2)]))
    if connection.vendor == "postgresql":
        monkeypatch.setenv("PATH", "")
        assert "pg_dump is missing" in refusal("backup", folder)
        assert "pg_restore is missing" in refusal("restore", backup)
    assert contents() == before
    assert list(folder.iterdir()) == [backup]
    assert not list(tmp_path.rglob(".unfinished*"))


@pytest.mark.parametrize(
    "ruined",
    [
        lambda whole: b"ruin" * 5000,
        lambda whole: whole.replace(b"CREATE TABLE", b"CREATE \xffABLE"),
    ],
    ids=["all of it", "its schema"],
)
def test_a_damaged_sqlite_database_is_kept_as_it_was_and_replaced(sqlite, tmp_path, ruined):
    before, backup = contents(), back_up(tmp_path / "mine")
    sqlite.write_bytes(ruin := ruined(backup.read_bytes()))
    for command in (["backup", tmp_path / "mine"], ["--port", "0"]):
        assert re.search("not a database|is damaged", refusal(*command))
    assert restore(backup).read_bytes() == ruin
    assert contents() == before


def test_a_backup_clears_away_what_a_killed_one_left(sqlite, tmp_path):
    killed, running = (tmp_path / "mine" / f".unfinished-{name}" for name in "ab")
    for drafts in (killed, running):
        (drafts / "draft").mkdir(parents=True)
    os.utime(killed, (0, 0))
    assert {back_up(tmp_path / "mine"), running} == set((tmp_path / "mine").iterdir())


def test_a_backup_needs_no_more_of_a_disk_than_writing(filled, tmp_path, monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.EPERM, "Operation not permitted")

    def sync_only_files(descriptor, sync=os.fsync):
        (refuse if stat.S_ISDIR(os.fstat(descriptor).st_mode) else sync)(descriptor)

    monkeypatch.setattr(os, "chmod", refuse)
    monkeypatch.setattr(os, "fsync", sync_only_files)
    with open_database() as database:
        backup = backups.back_up(database, tmp_path / "stick")
    assert list((tmp_path / "stick").iterdir()) == [backup]


def test_a_sqlite_file_that_was_copied_with_its_log_is_restored_with_it(sqlite, tmp_path):
    with closing(sqlite3.connect(by_hand(tmp_path / "theirs"), isolation_level=None)) as theirs:
        theirs.executescript("PRAGMA journal_mode=WAL; CREATE TABLE latest AS SELECT 7 AS id")
        for ending in ("", "-wal"):
            shutil.copy(tmp_path / f"theirs{ending}", tmp_path / f"copy{ending}")
    restore(tmp_path / "copy")
    assert contents()["latest"] == (["id"], [(7,)])
