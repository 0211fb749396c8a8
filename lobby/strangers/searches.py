"""Counting how often someone looks for a stranger and how often they find one, for `manita stats`.

A search begins with a seat at an open table, and goes on if the guest moves to another. It has
found someone once the guest is dealt in with another person.
"""

from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from games.tables import events
from games.tables.models import WAITING
from games.tables.table import Table

from .models import SearchCount

DAYS_KEPT = 30


def count_if_new(guest_id: str, table: Table, before: Iterable[Table] = ()) -> None:
    """The guest has taken a seat at `table`. Until then they had seats at those `before`."""
    was_searching = any(guest_id in _seekers(each) for each in before if each.stage in WAITING)
    if guest_id in _seekers(table) and not was_searching:
        SearchCount.objects.create(begun=1)


@receiver(events.strangers_seated)
def count_found(table: Table, **_signal: Any) -> None:
    if len(table.people) > 1 and (seekers := _seekers(table)):
        SearchCount.objects.create(found=len(seekers))


def _seekers(table: Table) -> set[str | None]:
    """Those who neither came by invitation nor played the last hand here."""
    uninvited = {person.guest_id for person in table.people if not person.invited}
    return uninvited - {player.guest_id for player in table.last_players}
