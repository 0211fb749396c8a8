"""What is stored, read with none of the code under test. The checks judge by this."""

from datetime import UTC, datetime
from types import SimpleNamespace

from django.db import connection
from django.utils.timezone import is_naive, make_aware

RULES = ("hand_size", "card_shark", "cambio", "most_down", "target")
CLOSED = ("closed", "cancelled")


def read_tables():
    """Every table by id, with its `seats`, the ids of its `watchers`, and its latest `hand`."""
    tables = {row.id: row for row in select("games_table")}
    for table in tables.values():
        table.seats, table.watchers, table.hand = [], [], None
    for seat in select(
        "games_seat ORDER BY position", "id, table_id, position, guest_id, level, wants_rematch"
    ):
        tables[seat.table_id].seats.append(seat)
    for watcher in select("games_watcher ORDER BY id", "table_id, guest_id"):
        tables[watcher.table_id].watchers.append(watcher.guest_id)
    for hand in select("games_hand ORDER BY number"):
        tables[hand.table_id].hand = hand
    for table in tables.values():
        table.people = [seat.guest_id for seat in table.seats if seat.guest_id]
        table.members = table.people + table.watchers
    return dict(sorted(tables.items()))


def participants(hand):
    return select(f"games_participant WHERE hand_id = {hand.id} ORDER BY position")


def select(source, columns="*"):
    """Plain SQL, since this runs after every step and the ORM would take several times as long."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {columns} FROM {source}")
        names = [column[0] for column in cursor.description]
        return [
            SimpleNamespace(**dict(zip(names, map(_aware, row), strict=True)))
            for row in cursor.fetchall()
        ]


def _aware(value):
    return make_aware(value, UTC) if isinstance(value, datetime) and is_naive(value) else value
