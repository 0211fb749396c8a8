"""Keeping a copy of the whole database, so that every race starts from the same rows."""

from django.apps import apps
from django.db import connection, transaction


def _for_each_table(statement):
    names = (model._meta.db_table for model in apps.get_models())
    return ";".join(statement.format(name=name) for name in names)


class Saved:
    def save(self):
        with connection.cursor() as cursor:
            cursor.execute(_for_each_table("CREATE TEMP TABLE saved_{name} AS TABLE {name}"))

    def restore(self):
        """Put every row back as it was."""
        refill = _for_each_table("DELETE FROM {name}; INSERT INTO {name} TABLE saved_{name}")
        with transaction.atomic(), connection.cursor() as cursor:
            # Checking the foreign keys again would take longer than most races do.
            cursor.execute(f"SET LOCAL session_replication_role = replica; {refill}")
