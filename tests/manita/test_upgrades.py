"""A database from the first release, and backups taken as docs/hosting.md says."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

from django.db import connection

from tests.games.conquian.positions import RECORDED
from tests.servers import Server
from tests.sockets import version_of
from tests.tables import new_guest, seat_recorded

from .programs import postgres_program
from .visitors import fetch, is_recorded, play_on, sit_at

HAND = RECORDED[0]

# What first_release.sql holds: this hand finished at one table, and ten moves in at another.
DUMP = Path(__file__).with_name("first_release.sql")
GUESTS = [SimpleNamespace(token=letter * 43) for letter in "ab"]
UNFINISHED, PLAYED = SimpleNamespace(address="unfinished"), 10


def test_the_first_releases_database_is_migrated_backed_up_and_played_on(
    transactional_db, tmp_path
):
    def play(site, start, stop):
        with sit_at(site, UNFINISHED, GUESTS[0]) as a, sit_at(site, UNFINISHED, GUESTS[1]) as b:
            version = version_of(a.received[-1]["html"])
            for number, (player, move) in list(enumerate(HAND["moves"]))[start:stop]:
                (a, b)[player].send({"do": move, "hand": "1", "number": str(number)})
                board = a.board(version := version + 1)
        return board

    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as old:
        old.executescript(DUMP.read_text())
        with Server(DATABASE_URL=f"sqlite:///{tmp_path}/old.sqlite3") as site:
            play(site, PLAYED, PLAYED + 2)
            old.execute(f"VACUUM INTO '{tmp_path}/backup.sqlite3'")
    with Server(DATABASE_URL=f"sqlite:///{tmp_path}/backup.sqlite3") as site:
        assert "/r/finished/" in fetch(site, "/me/", guest=GUESTS[0]).text
        assert fetch(site, "/r/finished/").status == 200
        assert 'data-status="over"' in play(site, PLAYED + 2, None)


def test_a_postgresql_backup_is_restored_and_played_on(postgres, tmp_path):
    backup = tmp_path / "manita.dump"
    with Server() as site:
        guests = [new_guest(), new_guest()]
        table = seat_recorded(*guests, HAND, upto=PLAYED)
        subprocess.run([postgres_program("pg_dump"), "-Fc", "-f", backup, postgres.url], check=True)
        with connection.cursor() as cursor:
            cursor.execute("TRUNCATE games_guest CASCADE")
        site.stop()

        options = ["--clean", "--if-exists", "--single-transaction", "-d", postgres.url]
        subprocess.run([postgres_program("pg_restore"), *options, backup], check=True)
        site.start()
        with sit_at(site, table, guests[0]) as first, sit_at(site, table, guests[1]) as second:
            play_on(table, HAND, (first, second))
    assert is_recorded(table, HAND)
