"""What only PostgreSQL has: roles, schemas, other programs beside Manita, and PgBouncer."""

import csv
import os
import shutil
import subprocess
from urllib.parse import urlsplit

import psycopg
import pytest
from django.db import ConnectionHandler, connection

from games.guests.models import Guest
from games.tables.models import MoveRow
from manita import environment
from tests.programs import PgBouncer
from tests.released.stored import VERSION_1_0, VERSION_1_1, VERSION_1_2

from .commands import back_up, by_hand, contents, manita, refusal, restore, run_sql
from .forks import ForkedServer, replace
from .visitors import fetch, is_healthy


@pytest.fixture
def url(use_database):
    """That of the first release's database, since a restore runs its backup's migrations."""
    return use_database("postgres", VERSION_1_0.fill)


def contents_of(schema):
    run_sql(f"SET search_path = {schema}")
    return contents()


def lock_timeout(url, folder):
    """What a server's connections would have."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DATABASE_URL", url)
        database = ConnectionHandler({"default": {}, "ours": environment.database(folder)})["ours"]
    try:
        with database.cursor() as cursor:
            return cursor.execute("SHOW lock_timeout").fetchone()[0]
    finally:
        database.close()
        database.close_pool()


def test_the_lock_timeout_is_added_to_the_urls_own_options(url, tmp_path):
    for query, expected in {
        "currentSchema=public": "5s",
        "options=-c%20work_mem%3D8MB": "5s",
        "options=-c%20lock_timeout%3D9s": "9s",
    }.items():
        assert lock_timeout(f"{url}?{query}", tmp_path) == expected


def test_an_ordinary_role_restores_its_own_tables_and_touches_no_others(url, tmp_path):
    """Another site has the schema `public`, and another program has a table beside ours."""
    run_sql(
        "UPDATE games_guest SET name = 'Vecina'",
        "CREATE ROLE plain LOGIN",
        'CREATE SCHEMA "Mi club"; GRANT ALL ON SCHEMA "Mi club" TO plain',
        'CREATE EXTENSION pg_trgm SCHEMA "Mi club"',
        'CREATE TABLE "Mi club".games_of_chess AS SELECT 1 AS id',
        'SET ROLE plain; SET search_path = "Mi club"',
    )
    VERSION_1_0.fill()
    run_sql("RESET ROLE")
    ours, theirs, whole = contents(), contents_of("public"), by_hand(tmp_path / "whole")
    parts = urlsplit(url)
    query = f"host=127.0.0.1&port={parts.port}&currentSchema=%22Mi%20club%22"
    place = {"DATABASE_URL": f"postgres://plain@{parts.path}?{query}", "PGHOST": str(tmp_path)}

    for backup in (back_up(tmp_path / "mine", **place), whole):
        run_sql(
            'SET search_path = "Mi club"; DELETE FROM games_move',
            "UPDATE games_of_chess SET id = id + 1",
        )
        chess = contents()["games_of_chess"]
        with psycopg.connect(url) as neighbour:
            neighbour.execute("SELECT * FROM games_table")
            restore(backup, **place)
        assert contents_of('"Mi club"') == ours | {"games_of_chess": chess}
        assert contents_of("public") == theirs
    run_sql("""SELECT "Mi club".similarity('a', 'b')""")


def test_a_backup_moves_to_another_schema_with_its_sequences(url, tmp_path):
    last = MoveRow.objects.values_list("pk", flat=True).latest("pk")
    run_sql("DELETE FROM games_move")  # an id that has been used must never be used again
    before, backup = contents(), back_up(tmp_path / "mine")
    run_sql(
        "DROP SCHEMA public CASCADE; CREATE SCHEMA club",
        "CREATE TABLE club.django_migrations (app text, name text)",
        "INSERT INTO club.django_migrations VALUES ('chess', '0001_initial')",
    )
    assert "schema does not exist" in refusal("restore", backup)
    restore(backup, DATABASE_URL=f"{url}?options=-c%20search_path%3Dclub")
    after = contents_of("club")
    assert ("chess", "0001_initial") in [row[1:3] for row in after.pop("django_migrations")[1]]
    assert after | {"django_migrations": before["django_migrations"]} == before
    with connection.cursor() as cursor:
        assert cursor.execute("SELECT nextval('games_move_id_seq')").fetchone() == (last + 1,)


def test_no_password_is_shown_in_the_list_of_processes(url, tmp_path):
    spy, seen = tmp_path / "pg_dump", tmp_path / "arguments"
    spy.write_text(f'#!/bin/sh\necho "$@" > {seen}\nexec {shutil.which("pg_dump")} "$@"')
    spy.chmod(0o700)
    url = url.replace("@", ":secreto@") + "?sslpassword=secreto"
    back_up(tmp_path / "mine", DATABASE_URL=url, PATH=f"{tmp_path}:{os.environ['PATH']}")
    assert "--dbname" in seen.read_text()
    assert "secreto" not in seen.read_text()


def test_a_restore_that_cannot_be_finished_changes_nothing(url, tmp_path):
    good = by_hand(tmp_path / "good")
    run_sql("SET session_replication_role = replica", "UPDATE games_move SET hand_id = -hand_id")
    broken = by_hand(tmp_path / "broken")  # its rows can be loaded, but not committed
    run_sql("DELETE FROM games_move")
    before = contents()
    assert "violates foreign key" in refusal("restore", broken)
    assert contents() == before

    run_sql("CREATE VIEW visitors AS SELECT alias FROM games_guest")
    assert "depend on" in refusal("restore", good)
    assert contents() == before
    run_sql("SELECT * FROM visitors")


def test_a_damaged_database_is_replaced_and_what_can_be_read_of_it_is_kept(
    use_database, shared_postgres, tmp_path
):
    use_database("postgres", VERSION_1_1.fill)  # whose moves fill more than one page
    before, backup = contents(), by_hand(tmp_path / "good")
    Guest.objects.update(name="Reciente")
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM games_move WHERE ctid > '(1,0)'")
        [[on_later_pages]] = cursor
        cursor.execute("CHECKPOINT")
        [[path]] = cursor.execute("SELECT pg_relation_filepath('games_move')")
    assert 0 < on_later_pages < MoveRow.objects.count()
    connection.close()
    with shared_postgres.away(), (shared_postgres.folder / "data" / path).open("r+b") as file:
        file.write(b"\xff" * 100)

    ended = manita("restore", backup, MANITA_DATA_DIR=str(tmp_path))
    assert (ended.returncode, ended.stderr) == (0, "")
    assert contents() == before
    copy, salvaged = sorted((tmp_path / "backups").iterdir())
    assert all(str(words) in ended.stdout for words in ("was damaged", copy, salvaged))
    assert len(list(csv.DictReader(salvaged.read_text().splitlines()))) == on_later_pages
    assert "Reciente" in subprocess.check_output(["pg_restore", "--file=-", copy], text=True)


def test_everything_works_through_pgbouncer(use_database, shared_postgres, tmp_path):
    use_database("postgres", VERSION_1_0.fill)
    before, backup = contents(), back_up(tmp_path / "mine")
    name = use_database("postgres", VERSION_1_2.fill).rpartition("/")[2]
    connection.close()
    with PgBouncer(shared_postgres, name) as bouncer:
        pooled = {"DATABASE_URL": f"{bouncer.url}/session"}
        assert lock_timeout(pooled["DATABASE_URL"], tmp_path) == "5s"
        assert back_up(tmp_path / "pooled", **pooled).exists()
        with ForkedServer(**pooled) as site:  # which upgrades beside PgBouncer's spare connections
            assert is_healthy(site)
            assert fetch(site, "/play/friend/", {}).status == 302
            at_once = replace("manita.storage.database.SHORT_WAIT_TRIES", 1)
            assert "is using the database" in refusal("restore", backup, first=[at_once], **pooled)
        restore(backup, **pooled)
        assert contents() == before
        refused = refusal("--port", "0", DATABASE_URL=f"{bouncer.url}/transaction")
        assert refused.endswith("Set pool_mode = session in PgBouncer")
