"""Closing a table."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.policies import POLICIES
from games.refusals import Refusal

from . import lifecycle
from .models import WAITING, HandRow, Happening, Note, Seat, Stage, TableRow, Watcher
from .reading import load_each
from .service import lock_tables, service
from .table import Table


class MustAskFirst(Refusal):
    """It would destroy something that other people share."""


def is_lonely() -> Q:
    """A filter for tables that only their host has ever come to. Whoever left has left a note."""
    here = {"table": OuterRef("pk")}
    company = Seat.objects.filter(**here, level="").exclude(guest=OuterRef("host"))
    traces = (company, *(model.objects.filter(**here) for model in (Watcher, Note, HandRow)))
    return Q(*(~Exists(rows) for rows in traces))


@service()
def cancel(*, table: Table, guest_id: str | None = None, is_sure: bool = False) -> Table:
    """Close a table that is waiting for players. Those other than `guest_id` are told.

    Whether others share it is decided here, since they may have come after the page was drawn.
    """
    if table.hand and table.stage not in WAITING:
        raise Refusal(_("Someone has just sat down, and the hand has begun."))
    is_shared = table.hand or len(table.member_names()) > 1
    if is_shared and table.stage in WAITING and not is_sure:
        raise MustAskFirst(_("Close this table for everyone?"))
    TableRow(pk=table.id).lines.all().delete()
    return lifecycle.close(table, Happening.HOST_CLOSED, by=guest_id)


@service()
def abandon(*, table: Table) -> Table:
    """Close a table at once. A hand in play ends with no result."""
    return lifecycle.close(table)


@service()
def close_if_idle(*, table: Table, since: datetime) -> Table:
    """Close a table where nothing has happened since then."""
    return lifecycle.close(table, Happening.LEFT_IDLE) if table.active_at <= since else table


@transaction.atomic
def remove_unplayed(*, before: datetime, most: int) -> None:
    """Delete tables that closed before any hand was dealt."""
    unplayed = TableRow.objects.filter(stage=Stage.CANCELLED, active_at__lt=before)
    batch = TableRow.objects.filter(pk__in=list(unplayed.values_list("pk", flat=True)[:most]))
    TableRow.objects.filter(pk__in=lock_tables(batch)).delete()


def close_idle_tables(most: int) -> None:
    """Close up to that many of each kind."""
    now, is_open = timezone.now(), Q(stage__in=[*WAITING, Stage.PLAYING, Stage.BETWEEN_HANDS])
    is_undealt = Q(stage__in=WAITING, hands=None)
    for kind, policy in POLICIES.items():
        for which, lasts in (
            (is_undealt, policy.lasts_undealt),
            (is_open & ~is_undealt, policy.lasts),
        ):
            if lasts is None:
                continue
            is_idle = Q(kind=kind, active_at__lt=now - lasts)
            if policy.friends:
                visits = Seat.objects.filter(table=OuterRef("pk"), present_until__gt=now - lasts)
                is_idle &= is_lonely() & ~Q(Exists(visits))
            with suppress(TableRow.DoesNotExist):  # another process has just cleared it away
                for table in load_each(which & is_idle, most):
                    close_if_idle(table=table, since=now - lasts)
