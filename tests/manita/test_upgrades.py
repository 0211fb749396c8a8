"""A database from the first release, and a backup of it taken by hand."""

import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

from tests.games.conquian.positions import RECORDED
from tests.sockets import version_of

from .forks import ForkedServer
from .visitors import fetch, sit_at

HAND = RECORDED[0]

# What first_release.sql holds: this hand finished at one table, and ten moves in at another.
DUMP = Path(__file__).with_name("first_release.sql")
GUESTS = [SimpleNamespace(token=letter * 43) for letter in "ab"]
UNFINISHED, PLAYED = SimpleNamespace(slug="unfinished"), 10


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
        with ForkedServer(DATABASE_URL=f"sqlite:///{tmp_path}/old.sqlite3") as site:
            play(site, PLAYED, PLAYED + 2)
            old.execute(f"VACUUM INTO '{tmp_path}/backup.sqlite3'")
    with ForkedServer(DATABASE_URL=f"sqlite:///{tmp_path}/backup.sqlite3") as site:
        assert "/r/finished/" in fetch(site, "/me/", guest=GUESTS[0]).text
        assert fetch(site, "/r/finished/").status == 200
        assert 'data-status="over"' in play(site, PLAYED + 2, None)
