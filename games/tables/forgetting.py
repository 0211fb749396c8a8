"""The end of a guest."""

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Ending, Guest, Kind, Seat, Status, Table, Watcher

from .closing import close
from .leaving import put_out
from .reading import load, read
from .seating import rearranged
from .service import service, touch
from .snapshot import Snapshot


def tables_of(guest: Guest) -> QuerySet[Table]:
    """Wherever the guest sits or watches."""
    seats, watching = Seat.objects.filter(guest=guest.pk), Watcher.objects.filter(guest=guest.pk)
    return Table.objects.filter(
        Q(pk__in=seats.values("table")) | Q(pk__in=watching.values("table"))
    )


def open_tables_of(guest: Guest) -> list[int]:
    """The ids of those that some browser may be showing, in the order in which to lock them."""
    now = timezone.now()
    is_open = Q(seats__present_until__gt=now) | Q(watchers__present_until__gt=now)
    return sorted(set(tables_of(guest).filter(is_open).values_list("pk", flat=True)))


@transaction.atomic
def forget(*, guest: Guest) -> None:
    """Delete a guest, who resigns any hand in play. Their hands stay, with no name.

    A guest has few unfinished tables but any number of others, so those are changed all at once.
    """
    theirs = tables_of(guest)
    # Locked in the order in which moves lock them.
    statuses = dict(theirs.select_for_update().order_by("pk").values_list("pk", "status"))
    for table_id, status in statuses.items():
        if status in (Status.WAITING, Status.PLAYING):
            _walk_away(table=read(pk=table_id), guest_id=guest.pk)
    _spent_without(guest).filter(status=Status.OVER).update(status=Status.CLOSED)
    theirs.update(revision=F("revision") + 1)  # so that no process goes on showing the name
    open_now = open_tables_of(guest)
    Guest.objects.filter(pk=guest.pk).delete()
    for table_id in open_now:
        touch(table=load(pk=table_id))


def _spent_without(guest: Guest) -> QuerySet[Table]:
    """Where the guest is the only person seated, or one of two strangers."""
    others = Seat.objects.filter(table=OuterRef("pk"), guest__isnull=False).exclude(guest=guest.pk)
    sat_at = Table.objects.filter(pk__in=Seat.objects.filter(guest=guest.pk).values("table"))
    return sat_at.filter(~Exists(others) | Q(players=2) & ~Q(kind=Kind.PRIVATE))


@service()
def _walk_away(*, table: Snapshot, guest_id: str) -> None:
    player = table.player_for(guest_id)
    if player is None:  # only a watcher
        return
    if table.deal and not table.deal.ending:
        put_out(table, table.deal, player.position, Ending.RESIGNED)
    if len(table.people) == 1 or not table.has_stand_ins:
        close(read(table, pk=table.id))
    elif table.status == Status.WAITING:
        Seat.objects.filter(pk=player.seat_id).delete()
        rearranged(table)
