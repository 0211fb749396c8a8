"""What each release stored on PostgreSQL is upgraded to the very rows that SQLite then holds.

Each release's own file plays on from those rows in every way. Here a hand of each is finished.
"""

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import AutoField

from .stored import VERSION_1_0, VERSION_1_1, VERSION_1_2, browser


def rows():
    return {model: list(model.objects.order_by("pk").values()) for model in apps.get_models()}


def next_id(model):
    with connection.cursor() as cursor:
        asking = "SELECT nextval(pg_get_serial_sequence(%s, 'id'))"
        return cursor.execute(asking, [model._meta.db_table]).fetchone()[0]


@pytest.mark.parametrize(
    ("stored", "address"),
    [(VERSION_1_0, "cambio"), (VERSION_1_1, "beans"), (VERSION_1_2, "room")],
    ids=["1.0", "1.1", "1.2"],
)
def test_it_opens_whole_and_plays_on(use_database, stored, address):
    stored.open(use_database, "sqlite")
    on_sqlite = rows()
    stored.open(use_database, "postgres")
    for model, found in rows().items():
        assert found == on_sqlite[model], model
        if isinstance(model._meta.pk, AutoField):
            assert next_id(model) > max((row["id"] for row in found), default=0), model

    stored.check_it_reads_the_same()
    ended = stored.play_out(address)
    replay = f"/r/{ended.hand.slug}/"
    for page in ("/", "/me/", "/me/hands/", "/me/friends/", f"/t/{address}/", replay):
        assert browser("a").get(page).status_code == 200, page
