"""The end of a table."""

from datetime import datetime

from django.utils.translation import gettext as _

from games.models import Ending, Status, Table
from games.refusals import Refusal

from .hands import end_hand
from .service import service, update
from .snapshot import Snapshot


@service()
def cancel(*, table: Snapshot) -> None:
    """Close a table that is waiting for players."""
    if table.deal and table.status != Status.WAITING:
        raise Refusal(_("Someone has just sat down, and the hand has begun."))
    close(table)


@service()
def close_if_idle(*, table: Snapshot, since: datetime) -> None:
    """Close a table where nothing has happened since then."""
    if table.active_at <= since:
        close(table)


def remove_unplayed(*, before: datetime, most: int) -> None:
    unplayed = Table.objects.filter(status=Status.CANCELLED, active_at__lt=before)
    Table.objects.filter(pk__in=list(unplayed.values_list("pk", flat=True)[:most])).delete()


def close(table: Snapshot) -> None:
    """For a service. A hand in play is abandoned."""
    if table.deal and not table.deal.ending:
        end_hand(table, table.deal, Ending.ABANDONED, None)
    update(table, status=Status.CLOSED if table.deal else Status.CANCELLED)
