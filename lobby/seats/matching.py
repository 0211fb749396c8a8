"""Matching two people who each look for a stranger. Only one table waits at a time."""

import threading

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.conquian import HouseRules
from games.models import AMONG_STRANGERS, Guest, Kind, Participant, StandIn, Status, Table
from games.tables import closing, ready_check
from games.tables.reading import load
from games.tables.snapshot import Snapshot

from .entering import is_attended, join, open_table

# The database alone keeps matching right. This only spares a crowd from colliding again and again.
_matching = threading.Lock()


def find_match(*, guest: Guest) -> Snapshot:
    """Sit with whoever is waiting, or be the one who waits. Mid-hand with a stranger, go back."""
    while True:
        try:
            with _matching:
                return _match(guest)
        except IntegrityError:  # someone began to wait at the same moment, so look again
            continue


def hand_with_strangers(guest: Guest) -> int | None:
    """The id of a table where strangers are counting on this guest to play."""
    playing = Participant.objects.filter(
        guest=guest.pk,
        hand__ending="",
        hand__table__status=Status.PLAYING,
        hand__table__kind__in=AMONG_STRANGERS,
    )
    return playing.exclude(stand_in=StandIn.OUT).values_list("hand__table", flat=True).first()


@transaction.atomic
def _match(guest: Guest) -> Snapshot:
    waiting = Table.objects.select_for_update().filter(kind=Kind.RANDOM, status=Status.WAITING)
    row = waiting.first()  # locked first, so that two presses at once take turns
    if table_id := hand_with_strangers(guest):
        return load(pk=table_id)
    if row is None:
        return _wait(guest)
    table = ready_check.settle(load(pk=row.pk))
    if table.player_for(guest.pk):
        return table
    if table.status != Status.WAITING:
        return _wait(guest)
    if table.called_at:
        return _step_in(guest, table)
    if is_attended(table):
        return join(guest=guest, table=table)
    closing.cancel(table=table)
    return _wait(guest)


def _step_in(guest: Guest, table: Snapshot) -> Snapshot:
    """Two who are ready need not wait for one who is not. If that one is busy, they are next."""
    silent = ready_check.unanswered(table)
    if not silent:  # they have answered this very moment
        ready_check.settle(table)
        return _wait(guest)
    seat = silent[0]
    assert seat.guest
    table = join(guest=guest, table=ready_check.give_up(table=table, guest_id=seat.guest.pk))
    if table.status == Status.PLAYING and seat.busy_until and seat.busy_until > timezone.now():
        _wait(seat.guest)
        ready_check.step_aside(seat.guest.pk)
    return table


def _wait(guest: Guest) -> Snapshot:
    return open_table(guest, Kind.RANDOM, HouseRules())
