"""The second promise: what version 1.0 stored opens whole, and plays on.

That version's own services wrote database.jsonl, with a hand in every phase and every ending, and
readings.json is what it read back. Never regenerate them.
"""

import json
from pathlib import Path

import pytest
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import ConnectionHandler, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.test import Client

from games.guests.identity import find_guest
from games.guests.records import records
from games.models import Status
from games.tables.reading import load
from lobby.links.invitations import link_to
from lobby.models import Invitation
from tests.manita.conftest import postgres  # noqa: F401
from tests.tables import fields, play, url

HERE = Path(__file__).parent
ROWS = dict(map(json.loads, (HERE / "database.jsonl").read_text().splitlines()))
READINGS = json.loads((HERE / "readings.json").read_text())
FIRST = [("games", "0001_initial"), ("lobby", "0001_initial")]


@pytest.fixture
def sqlite(transactional_db, tmp_path):
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": tmp_path / "old.sqlite3"}
    usual = connections["default"]
    connections["default"] = ConnectionHandler({"default": config})["default"]
    yield
    connection.close()
    connections["default"] = usual


def restore():
    for app, migration in FIRST:
        call_command("migrate", app, migration, verbosity=0)
    apps = MigrationLoader(connection).project_state(FIRST).apps
    models = {apps.get_model(label): rows for label, rows in ROWS.items()}
    with transaction.atomic(), connection.cursor() as cursor:
        for model, rows in models.items():
            model.objects.bulk_create(model(**row) for row in rows)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def browser(letter):
    client = Client()
    client.cookies["guest"] = letter * 43
    return client


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_it_opens_whole_and_plays_on(request, database):
    request.getfixturevalue(database)
    restore()
    call_command("migrate", verbosity=0)
    first, second = browser("a"), browser("b")

    for letter, totals in READINGS["records"].items():
        now = records(find_guest(letter * 43))
        assert {level: list(record) for level, record in now.items()} == totals
    assert (find_guest("a" * 43).name, find_guest("a" * 43).faces) == ("Ñoña", "french")
    for address, download in READINGS["downloads"].items():
        assert first.get(f"/r/{address}/hand.json").text == download
        assert first.get(f"/r/{address}/?move=99").status_code == 200
    for page in ("/", "/me/"):
        assert first.get(page).status_code == 200

    for address, then in READINGS["tables"].items():
        table = load(address=address)
        deal = table.deal
        now = [table.status, list(table.score), deal and deal.state.phase, deal and deal.to_move]
        assert now == [then[key] for key in ("status", "score", "phase", "to_move")], address
        assert first.get(url(table)).status_code == second.get(url(table)).status_code == 200
        if then["rest"]:
            assert play(table, *then["rest"]).status == Status.OVER

    series = load(address="series")
    second.post(url(series), fields(series, "rematch"))  # the other had already said yes
    after = load(pk=series.id)
    assert (after.deal.number, after.deal.leader, after.score) == (
        5,
        1 - series.deal.leader,
        (2, 2),
    )

    second.post(link_to(Invitation.objects.get(table__address="waiting")))
    assert load(address="waiting").deal.state.rules.hand_size == 9
