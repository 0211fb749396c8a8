"""Closing a table."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from games.locks import lock_tables
from games.models import Happening, Status, Table
from games.refusals import Refusal

from . import lifecycle
from .service import service
from .snapshot import Snapshot


@service()
def cancel(*, table: Snapshot, guest_id: str | None = None) -> Snapshot:
    """Close a table that is waiting for players. Those other than `guest_id` are told."""
    if table.deal and table.status != Status.WAITING:
        raise Refusal(_("Someone has just sat down, and the hand has begun."))
    return lifecycle.close(table, Happening.HOST_CLOSED, by=guest_id)


@service()
def abandon(*, table: Snapshot) -> Snapshot:
    """Close a table at once. A hand in play ends with no result."""
    return lifecycle.close(table)


@service()
def close_if_idle(*, table: Snapshot, since: datetime) -> Snapshot:
    """Close a table where nothing has happened since then."""
    return lifecycle.close(table, Happening.LEFT_IDLE) if table.active_at <= since else table


@transaction.atomic
def remove_unplayed(*, before: datetime, most: int) -> None:
    """Delete tables that closed before any hand was dealt."""
    unplayed = Table.objects.filter(status=Status.CANCELLED, active_at__lt=before)
    batch = Table.objects.filter(pk__in=list(unplayed.values_list("pk", flat=True)[:most]))
    Table.objects.filter(pk__in=lock_tables(batch)).delete()
