"""The queue for a stranger. It is one waiting table, at which the next to look sits down."""

import threading
from contextlib import suppress
from functools import partial

from django.db import IntegrityError, transaction

from games.guests.identity import lock_guest
from games.locks import lock_tables
from games.models import Guest, Happening, Kind, Status, Table
from games.refusals import Refusal
from games.tables import presence, ready_check
from games.tables.reading import load, read
from games.tables.snapshot import Snapshot

from . import places
from .new_tables import open_for
from .sitting import join

ATTEMPTS = 10
# The database alone keeps matching right. This only spares a crowd from colliding again and again.
_matching = threading.Lock()


def find_match(*, guest: Guest) -> Snapshot:
    """Sit with whoever is waiting, or be the one who waits. Mid-hand with a stranger, go back."""
    with _matching:
        for _attempt in range(ATTEMPTS - 1):
            with suppress(IntegrityError):  # someone may have begun to wait at the same moment
                return _match(guest)
        return _match(guest)


def hand_with_strangers(guest: Guest) -> int | None:
    """The id of a table where strangers are counting on this guest to play."""
    return places.playing_strangers([guest.pk]).values_list("table", flat=True).first()


@transaction.atomic
def _match(guest: Guest) -> Snapshot:
    lock_guest(guest)
    waiting = lock_tables(Table.objects.filter(kind=Kind.RANDOM, status=Status.WAITING))
    if table_id := hand_with_strangers(guest):
        return load(pk=table_id)
    if not waiting:
        return _wait(guest)
    table = ready_check.settle(read(pk=waiting[0]))
    if table.player_for(guest.pk):
        return table
    if table.status == Status.WAITING:
        table = _make_way(table)
    return join(guest=guest, table=table) if table.status == Status.WAITING else _wait(guest)


def _make_way(table: Snapshot) -> Snapshot:
    """Unseat whoever has gone, and someone who is being called: two who are here need not wait."""
    gone = presence.gone(table)
    called = [] if gone or not table.called_at else (presence.unanswered(table) or table.people)[:1]
    for player in (*gone, *called):
        table = ready_check.give_up(table=table, guest_id=player.identity, why=Happening.WAS_GONE)
    for player in called:  # later, since a guest's lock is never taken after a table's
        transaction.on_commit(partial(_queue_again, player.identity))
    return table


def _queue_again(guest_id: str) -> None:
    """Put someone who is elsewhere on the site back at the head of the queue, if it is empty."""
    with suppress(IntegrityError, Refusal, Guest.DoesNotExist), transaction.atomic():
        seat_id = _wait(Guest.objects.get(pk=guest_id)).players[0].seat_id
        places.keep_seats([seat_id])


def _wait(guest: Guest) -> Snapshot:
    table = open_for(guest, Kind.RANDOM)
    places.dismiss_lost(guest.pk)
    return table
