"""Asking PostgreSQL which rows a service has locked, after each of its statements."""

from typing import NamedTuple

import psycopg
from django.apps import apps
from django.db import connection

from .racing import after_each_statement, may_lock

# Another connection sees a row as locked when it has to skip it.
LOCKED = (
    "SELECT '{model}', {pk}::text FROM {table}"
    " WHERE {pk} NOT IN (SELECT {pk} FROM {table} FOR UPDATE SKIP LOCKED)"
)


class Row(NamedTuple):
    model: type
    pk: int | str

    def __repr__(self):
        return f"{self.model.__name__} {self.pk}"


class Step(NamedTuple):
    """One statement, with the locks that were held before it and those that it took."""

    number: int
    sql: str
    held: frozenset
    taken: frozenset


def trace(world, service, postgres):
    """Run a service alone, and return its steps. Rows that it inserts itself are left out."""
    models = {model.__name__: model for model in apps.get_models()}
    ask = " UNION ALL ".join(
        LOCKED.format(model=name, pk=model._meta.pk.column, table=model._meta.db_table)
        for name, model in models.items()
    )
    steps, locked = [], frozenset()

    def release():
        nonlocal locked
        locked = frozenset()

    def look(number, sql):
        nonlocal locked
        now = locked
        if may_lock(sql):
            rows = observer.execute(ask, prepare=True)
            now = frozenset(
                Row(models[name], models[name]._meta.pk.to_python(pk)) for name, pk in rows
            )
        steps.append(Step(number, sql, held=now & locked, taken=now - locked))
        locked = now
        connection.on_commit(release)

    world.restore()
    with psycopg.connect(postgres, autocommit=True) as observer, after_each_statement(look):
        service()
    return steps
