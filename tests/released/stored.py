"""A database as an earlier release stored it.

In each release's folder, that release's own code wrote database.jsonl, and readings.json is what
it read back. From 1.2 there are also its backups of those rows, compressed. Never regenerate them.
Each guest's token is one letter, repeated.
"""

import gzip
import json
from contextlib import closing
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.test import Client

from games.guests.identity import find_guest
from games.records.results import friends, records
from games.tables.models import WAITING
from games.tables.reading import load
from tests.clock import clock
from tests.databases import migrate
from tests.tables import play


def guest(letter):
    return find_guest(letter * 43)


def browser(letter):
    client = Client()
    client.cookies["guest"] = letter * 43
    return client


def as_version_2(download):
    """What version 1 of a download left unsaid, because it knew of nothing else."""
    hand = json.loads(download)
    rules = {"players": 2, "most_down": False, **hand["rules"]}
    return {"stand_in_moves": [], **hand, "version": 2, "rules": rules}


def upgrade_in_one_piece():
    """Upgrade it. After each step, see that a kill would leave all the steps undone."""

    def committed():
        with onlooker.cursor() as cursor:
            return cursor.execute("SELECT count(*) FROM django_migrations").fetchone()

    def record_and_look(*step, record=MigrationRecorder.record_applied):
        record(*step)
        seen.append(committed())

    onlooker, seen = connection.copy(), []
    before = committed()
    onlooker.close()  # or it would be taken for an older server
    with closing(onlooker), patch.object(MigrationRecorder, "record_applied", record_and_look):
        migrate()
    assert set(seen) == {before}


class Stored:
    def __init__(self, release, **migrations):
        """`migrations` names the last that each app had in that release."""
        self.folder = folder = Path(__file__).with_name(release)
        self.rows = dict(map(json.loads, (folder / "database.jsonl").read_text().splitlines()))
        self.readings = json.loads((folder / "readings.json").read_text())
        self.migrations = list(migrations.items())

    def open(self, use_database, kind):
        """Change to an upgraded copy of it, and set the clock to when it was written."""
        if written_at := self.readings.get("written_at"):
            clock.set(datetime.fromisoformat(written_at))
        use_database(kind, self.fill, upgrade_in_one_piece)

    def backup(self, folder):
        """Put in that folder the release's own backup, for the kind of database in use."""
        suffix = "sqlite3" if connection.vendor == "sqlite" else "dump"
        [packed] = self.folder.glob(f"*.{suffix}.gz")
        (file := folder / packed.stem).write_bytes(gzip.decompress(packed.read_bytes()))
        return file

    def fill(self):
        """Fill an empty database as the release left it."""
        then = MigrationExecutor(connection).migrate(self.migrations).apps
        models = {then.get_model(label): rows for label, rows in self.rows.items()}
        with transaction.atomic(), connection.cursor() as cursor:
            for model, rows in models.items():
                model.objects.bulk_create(model(**row) for row in rows)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)

    def check_it_reads_the_same(self):
        """Records and tables are as the release read them."""
        for letter, totals in self.readings["records"].items():
            now = records(guest(letter))
            assert {level: list(record) for level, record in now.items()} == totals, letter
            if "games.Tally" in self.rows:
                listed = [friend.record for friend in friends(guest(letter))]
                assert listed == self._against_friends(letter), letter
        for address, then in self.readings["tables"].items():
            table = load(slug=address)
            deal = table.hand
            now = {
                "status": "waiting" if table.stage in WAITING else table.stage,
                "score": list(table.score),
                "phase": deal and deal.state.phase,
                "to_move": deal and deal.to_move,
            }
            assert now == {key: then[key] for key in now}, address
            if "seats" in then:  # each is a guest's letter or the computer's level
                seats = [guest(who).pk if len(who) == 1 else who for who in then["seats"]]
                assert [each.guest_id or each.level for each in table.players] == seats, address

    def _against_friends(self, letter):
        """The running totals that 1.1 and 1.2 kept, in the order in which they were listed."""
        mine = [row for row in self.rows["games.Tally"] if row["guest_id"] == guest(letter).pk]
        ranked = sorted(mine, key=lambda row: (-row["hands"], row["id"]))
        return [(row["won"], row["drawn"], row["lost"]) for row in ranked if row["friend_id"]]

    def check_it_opens_whole(self):
        """It reads the same, its downloads are the same, and all of its pages open."""
        self.check_it_reads_the_same()
        reader = browser("a")
        for address, download in self.readings["downloads"].items():
            assert reader.get(f"/r/{address}/hand.json").json() == as_version_2(download)
            assert reader.get(f"/r/{address}/?move=99").status_code == 200
        tables = [f"/t/{address}/" for address in self.readings["tables"]]
        for page in ("/", "/me/", "/me/hands/", "/me/friends/", *tables):
            assert reader.get(page).status_code == 200, page

    def play_out(self, address):
        """Finish a table's hand with the moves that were noted for it, and return the table."""
        table = play(load(slug=address), *self.readings["tables"][address]["rest"])
        assert table.hand.ending, address
        return table


VERSION_1_0 = Stored("94552f7", games="0001_initial", lobby="0001_initial")
VERSION_1_1 = Stored("9d3727f", games="0003_who_played", lobby="0002_presses_and_languages")
VERSION_1_2 = Stored("59d18c9", games="0009_arranged_tables", lobby="0005_tournaments")
