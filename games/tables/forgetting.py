"""Deleting a guest."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.guests.tallies import lock_with_friends
from games.models import Ending, Guest, Happening, Seat, Status, Table, Watcher
from games.policies import AMONG_FRIENDS, WAITING_FOR_NOBODY

from . import events, lifecycle, seats
from .leaving import give_loss
from .reading import read
from .renaming import mark_changed, tables_of
from .service import seated
from .snapshot import Snapshot


@transaction.atomic
def forget(*, guest: Guest) -> None:
    """Delete a guest, who resigns any hand in play. Their hands stay, with no name.

    A guest has few unfinished tables but any number of others, so those are changed all at once.
    """
    lock_with_friends(guest.pk)
    events.guest_leaving.send(Guest, guest=guest)
    mark_changed(tables_of(guest))
    unfinished = Table.objects.filter(status__in=[Status.WAITING, Status.PLAYING])
    for table_id in unfinished.filter(seats__guest=guest.pk).values_list("pk", flat=True):
        _walk_away(table_id, guest.pk)
    lifecycle.close_all(_useless_without(guest))
    watched = Table.objects.filter(watchers__guest=guest.pk)
    for table_id in watched.values_list("pk", flat=True):
        _close_if_last(read(pk=table_id), guest.pk)
    _pass_on_rooms(guest)
    Guest.objects.filter(pk=guest.pk).delete()


def _useless_without(guest: Guest) -> QuerySet[Table]:
    """The tables where the guest is the only member, or one of two who need each other."""
    others = Seat.objects.filter(table=OuterRef("pk"), guest__isnull=False).exclude(guest=guest.pk)
    sat_at = Table.objects.filter(pk__in=Seat.objects.filter(guest=guest.pk).values("table"))
    is_watched = Exists(Watcher.objects.filter(table=OuterRef("pk")))
    can_go_on = Q(kind__in=AMONG_FRIENDS + WAITING_FOR_NOBODY)
    return sat_at.filter(~Exists(others) & ~is_watched | Q(players=2) & ~can_go_on)


def _walk_away(table_id: int, guest_id: str) -> None:
    table = read(pk=table_id)
    player = seated(table, guest_id)
    if table.deal and not table.deal.ending:
        give_loss(table, table.deal, player, Ending.RESIGNED)
    else:
        seats.remove(lifecycle.wait_for_players(table), Happening.STOOD_UP, player)
    _close_if_last(read(table, pk=table_id), guest_id)


def _close_if_last(table: Snapshot, guest_id: str) -> None:
    if {member.guest_id for member in (*table.people, *table.watchers)} <= {guest_id}:
        lifecycle.close(table)


def _pass_on_rooms(guest: Guest) -> None:
    """A room outlasts its host, and needs another: the first who is seated, or else a watcher."""
    others = Q(table=OuterRef("pk"), guest__isnull=False) & ~Q(guest=guest.pk)
    heirs = (model.objects.filter(others).order_by("pk") for model in (Seat, Watcher))
    rooms = Table.objects.filter(host=guest.pk, kind__in=AMONG_FRIENDS)
    rooms.update(host=Coalesce(*(Subquery(each.values("guest")[:1]) for each in heirs)))
