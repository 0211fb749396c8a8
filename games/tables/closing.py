"""The end of a table, and of a guest."""

from datetime import datetime

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Ending, Guest, Kind, Seat, Status, Table, Watcher
from games.refusals import Refusal

from .changing import service, touch, update
from .hands import end_hand
from .leaving import put_out
from .reading import load, read
from .seating import rearranged
from .snapshot import Snapshot


@service()
def cancel(*, table: Snapshot) -> None:
    """Close a table that is waiting for players."""
    if table.deal and table.status != Status.WAITING:
        raise Refusal(_("Someone has just sat down, and the hand has begun."))
    _close(table)


@service()
def close_if_idle(*, table: Snapshot, since: datetime) -> None:
    """Close a table where nothing has happened since then."""
    if table.active_at <= since:
        _close(table)


def tables_of(guest: Guest) -> QuerySet[Table]:
    """Wherever the guest sits or watches."""
    seats, watching = Seat.objects.filter(guest=guest.pk), Watcher.objects.filter(guest=guest.pk)
    return Table.objects.filter(
        Q(pk__in=seats.values("table")) | Q(pk__in=watching.values("table"))
    )


@transaction.atomic
def forget(*, guest: Guest) -> None:
    """Delete a guest, who resigns any hand in play. Their hands stay, with no name.

    A guest has few unfinished tables but any number of others, so those are changed all at once.
    """
    seats, theirs = Seat.objects.filter(guest=guest.pk), tables_of(guest)
    # Locked in the order in which moves lock them.
    statuses = dict(theirs.select_for_update().order_by("pk").values_list("pk", "status"))
    for table_id, status in statuses.items():
        if status in (Status.WAITING, Status.PLAYING):
            _walk_away(table=read(pk=table_id), guest_id=guest.pk)
    has_nobody_left = Q(players=2) | Q(kind=Kind.COMPUTER)
    sat_at = Table.objects.filter(pk__in=seats.values("table"))
    sat_at.filter(has_nobody_left, status=Status.OVER).update(status=Status.CLOSED)
    theirs.update(revision=F("revision") + 1)  # so that no process goes on showing the name
    open_now = list(
        theirs.filter(seats__present_until__gt=timezone.now())
        .values_list("pk", flat=True)
        .distinct()
    )
    Guest.objects.filter(pk=guest.pk).delete()
    for table_id in open_now:
        touch(table=load(pk=table_id))


@service()
def _walk_away(*, table: Snapshot, guest_id: str) -> None:
    player = table.player_for(guest_id)
    if player is None:  # only a watcher
        return
    if table.deal and not table.deal.ending:
        put_out(table, table.deal, player.position, Ending.RESIGNED)
    if table.rules.players == 2 or len(table.people) == 1:
        _close(read(table, pk=table.id))
    elif table.status == Status.WAITING:
        Seat.objects.filter(pk=player.seat_id).delete()
        rearranged(table)


def remove_unplayed(*, before: datetime, most: int) -> None:
    unplayed = Table.objects.filter(status=Status.CANCELLED, active_at__lt=before)
    Table.objects.filter(pk__in=list(unplayed.values_list("pk", flat=True)[:most])).delete()


def _close(table: Snapshot) -> None:
    """A hand in play is abandoned."""
    if table.deal and not table.deal.ending:
        end_hand(table, table.deal, Ending.ABANDONED, None)
    update(table, status=Status.CLOSED if table.deal else Status.CANCELLED)
