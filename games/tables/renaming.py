"""Renaming a guest, and having all of a guest's tables show that they have changed."""

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.guests.identity import lock_guest, remember
from games.locks import lock_tables
from games.models import (
    CLOSED_FOR_GOOD,
    Ban,
    Bookmark,
    Guest,
    Line,
    MatchWins,
    Note,
    Seat,
    Table,
    Watcher,
)

from . import events, match_links
from .service import publish_change


def tables_of(guest: Guest) -> QuerySet[Table]:
    """Every table that the guest hosts, or that has a row which names them."""
    named = Q(host=guest.pk)
    for model in (Seat, Watcher, Note, Line, Bookmark, Ban, MatchWins):
        named |= Q(pk__in=model.objects.filter(guest=guest.pk).values("table"))
    return Table.objects.filter(named)


def mark_changed(tables: QuerySet[Table]) -> None:
    """Lock any number of tables, and have every process read them again after the commit."""
    lock_tables(tables)
    tables.update(revision=F("revision") + 1)
    now = timezone.now()
    is_open = Q(seats__present_until__gt=now) | Q(watchers__present_until__gt=now)
    # Pages that nobody is looking at can wait for the pulse.
    open_now = tables.filter(is_open).values_list("pk", F("revision") + F("secret_changes"))
    for table_id, changes in set(open_now):
        publish_change(table_id, changes)


def refresh_tables(guest: Guest) -> None:
    """`mark_changed`, for the guest's tables that have not closed."""
    mark_changed(tables_of(guest).exclude(status__in=CLOSED_FOR_GOOD))


@transaction.atomic
def rename(*, guest: Guest, **names: str) -> None:
    """Change a guest's `name`, `alias` or `portrait`."""
    lock_guest(guest)
    remember(guest, **names)
    events.guest_renamed.send(Guest, guest=guest)
    refresh_tables(guest)
    match_links.follow_rename(guest.pk)
