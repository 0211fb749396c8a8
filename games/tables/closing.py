"""Closing a table."""

from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from games.locks import lock_tables
from games.models import Hand, Happening, Line, Note, Seat, Status, Table, Watcher
from games.refusals import Refusal

from . import lifecycle
from .service import service
from .snapshot import Snapshot


class MustAskFirst(Refusal):
    """It would destroy something that other people share."""


def is_lonely() -> Q:
    """A filter for tables that only their host has ever come to. Whoever left has left a note."""
    here = {"table": OuterRef("pk")}
    company = Seat.objects.filter(**here, level="").exclude(guest=OuterRef("host"))
    traces = (company, *(model.objects.filter(**here) for model in (Watcher, Note, Hand)))
    return Q(*(~Exists(rows) for rows in traces))


@service()
def cancel(*, table: Snapshot, guest_id: str | None = None, is_sure: bool = False) -> Snapshot:
    """Close a table that is waiting for players. Those other than `guest_id` are told.

    Whether others share it is decided here, since they may have come after the page was drawn.
    """
    if table.deal and table.status != Status.WAITING:
        raise Refusal(_("Someone has just sat down, and the hand has begun."))
    is_shared = table.deal or len(table.member_names()) > 1
    if is_shared and table.status == Status.WAITING and not is_sure:
        raise MustAskFirst(_("Close this table for everyone?"))
    Line.objects.filter(table=table.id).delete()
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
