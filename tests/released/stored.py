"""A database as an earlier release stored it.

In each release's folder, that release's own code wrote database.jsonl, and readings.json is what
it read back. From 1.2 there are also its backups of those rows, compressed. Never regenerate them.
Each guest's token is one letter, repeated.
"""

import gzip
import json
from datetime import date, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import DateField, DateTimeField
from django.test import Client
from django.utils import timezone

from games.guests.identity import find_guest
from games.guests.records import records
from games.tables.reading import load
from manita.storage import open_database
from manita.storage.upgrade import upgrade
from tests.tables import play, url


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


def upgrade_here():
    with open_database() as database:
        upgrade(database, on_start=lambda: None)


class Stored:
    def __init__(self, release, **migrations):
        """`migrations` names the last that each app had in that release."""
        self.folder = folder = Path(__file__).with_name(release)
        self.rows = dict(map(json.loads, (folder / "database.jsonl").read_text().splitlines()))
        self.readings = json.loads((folder / "readings.json").read_text())
        self.migrations = list(migrations.items())

    def restore(self, *, written_at=None):
        """Fill an empty database, and upgrade it as a starting server does."""
        self.fill(written_at=written_at)
        upgrade_here()

    def backup(self, folder):
        """Put in that folder the release's own backup, for the kind of database in use."""
        suffix = "sqlite3" if connection.vendor == "sqlite" else "dump"
        [packed] = self.folder.glob(f"*.{suffix}.gz")
        (file := folder / packed.stem).write_bytes(gzip.decompress(packed.read_bytes()))
        return file

    def fill(self, *, written_at=None):
        """Fill an empty database as the release left it.

        With `written_at`, the rows are as if written at that time, and their day is today.
        """
        for app, migration in self.migrations:
            call_command("migrate", app, migration, verbosity=0)
        apps = MigrationLoader(connection).project_state(self.migrations).apps
        models = {apps.get_model(label): rows for label, rows in self.rows.items()}
        with transaction.atomic(), connection.cursor() as cursor:
            for model, rows in models.items():
                if written_at:
                    rows = [self._shifted(model, row, written_at) for row in rows]
                model.objects.bulk_create(model(**row) for row in rows)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)

    def _shifted(self, model, row, written_at):
        today = timezone.localdate(timezone=ZoneInfo("America/Mexico_City"))
        time_passed = written_at - datetime.fromisoformat(self.readings["written_at"])
        days_passed = today - date.fromisoformat(self.readings["day"])
        shifted = dict(row)
        for field in model._meta.fields:
            if (text := row[field.attname]) and isinstance(field, DateTimeField):
                shifted[field.attname] = datetime.fromisoformat(text) + time_passed
            elif text and isinstance(field, DateField):
                shifted[field.attname] = date.fromisoformat(text) + days_passed
        return shifted

    def check_it_reads_the_same(self):
        """Records, downloads and tables are as the release read them, and their pages open."""
        for letter, totals in self.readings["records"].items():
            now = records(guest(letter))
            assert {level: list(record) for level, record in now.items()} == totals, letter
        reader = browser("a")
        for address, download in self.readings["downloads"].items():
            assert reader.get(f"/r/{address}/hand.json").json() == as_version_2(download)
            assert reader.get(f"/r/{address}/?move=99").status_code == 200
        for page in ("/", "/me/", "/me/hands/", "/me/friends/"):
            assert reader.get(page).status_code == 200, page

        for address, then in self.readings["tables"].items():
            table = load(address=address)
            deal = table.deal
            now = {
                "status": table.status,
                "score": list(table.score),
                "phase": deal and deal.state.phase,
                "to_move": deal and deal.to_move,
            }
            assert now == {key: then[key] for key in now}, address
            if "seats" in then:  # each is a guest's letter or the computer's level
                seats = [guest(who).pk if len(who) == 1 else who for who in then["seats"]]
                assert [each.guest_id or each.level for each in table.players] == seats, address
            assert reader.get(url(table)).status_code == 200, address

    def play_out(self, address):
        """Finish a table's hand with the moves that were noted for it, and return the table."""
        table = play(load(address=address), *self.readings["tables"][address]["rest"])
        assert table.deal.ending, address
        return table


VERSION_1_0 = Stored("94552f7", games="0001_initial", lobby="0001_initial")
VERSION_1_1 = Stored("9d3727f", games="0003_who_played", lobby="0002_presses_and_languages")
VERSION_1_2 = Stored("59d18c9", games="0009_arranged_tables", lobby="0005_tournaments")
