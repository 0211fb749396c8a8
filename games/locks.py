"""The one order in which every transaction takes its locks, so that no two wait for each other.

1. Guests, by id. A guest's lock also covers their private links, browsers, puzzles and tallies,
   and their own rows in finished hands.
2. Tournaments, by id. lobby/tournaments/models.py says what their locks cover.
3. Tables, by id. A table's lock also covers its seats, invitation, watchers, bans, notes, talk,
   hands and tally of matches.

SQLite has one writer at a time, so there the order does not matter.
"""

from django.db.models import QuerySet

from .models import Guest, Table


def lock_guests(guests: QuerySet[Guest]) -> list[str]:
    """Returns the ids of those that still exist. Others can still store rows that name them."""
    return list(guests.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))


def lock_tables(tables: QuerySet[Table]) -> list[int]:
    """Returns the ids of those that still exist."""
    return list(tables.select_for_update().order_by("pk").values_list("pk", flat=True))
