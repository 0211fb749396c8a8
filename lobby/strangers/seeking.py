"""Playing a stranger: join whoever waits under the same rules, or else wait.

With no house rules the place to wait is the queue, which is one table where the next to come sits.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.db import IntegrityError, transaction

from games.conquian import HouseRules
from games.guests.identity import lock_guest
from games.guests.models import Guest
from games.policies import Kind
from games.refusals import Refusal
from games.tables import calls, joining, lifecycle, presence, seats
from games.tables.joining import join
from games.tables.models import WAITING, Happening, TableRow
from games.tables.reading import load, read
from games.tables.service import lock_tables
from games.tables.table import Table
from lobby.invitations import invitations

from . import kept_seats
from .listing import read_listing

# So that two who ask at once meet. In different processes, each may open a table.
_seeking = threading.Lock()
ATTEMPTS = 10
# The database alone keeps matching right. This only spares a crowd from colliding again and again.
_pairing = threading.Lock()


def seek(guest: Guest, rules: HouseRules, target: int, may_have_code: Callable[[], bool]) -> Table:
    """With no house rules, the place to wait is the queue. With any, it is a listed table."""
    with _seeking:
        alike = [t for t in read_listing().tables if (t.rules, t.target) == (rules, target)]
        if hand_with_strangers(guest) or any(each.queued for each in alike):
            return find_stranger(guest=guest)
        tables = [load(slug=each.slug) for each in alike]
        if mine := next((table for table in tables if table.player_for(guest.pk)), None):
            return mine
        for table in tables:
            with suppress(Refusal):  # it has just filled, or its host has gone
                return joining.join_listed(guest=guest, table=table)
        if (rules, target) == (HouseRules(), 0):
            return find_stranger(guest=guest)
        return invitations.host(
            guest=guest, rules=rules, target=target, listed=True, with_code=may_have_code()
        )


def stop_other_searches(guest: Guest, rules: HouseRules, target: int) -> bool:
    """Stop waiting alone for a stranger under other rules. Returns whether the guest was."""
    held = (place for place in kept_seats.of_guests([guest.pk]).get(guest.pk, []) if place.seat_id)
    tables = (load(slug=place.slug) for place in held)
    lonely = (table for table in tables if table.hand is None and len(table.people) == 1)
    outdated = [table for table in lonely if (table.rules, table.target) != (rules, target)]
    for table in outdated:
        calls.give_up(table=table, guest_id=guest.pk)
    return bool(outdated)


def find_stranger(*, guest: Guest) -> Table:
    """Sit with whoever is waiting, or be the one who waits. Mid-hand with a stranger, go back."""
    with _pairing:
        for _attempt in range(ATTEMPTS - 1):
            with suppress(IntegrityError):  # someone may have begun to wait at the same moment
                return _pair(guest)
        return _pair(guest)


def hand_with_strangers(guest: Guest) -> int | None:
    """The id of a table where strangers are counting on this guest to play."""
    return kept_seats.playing_strangers([guest.pk]).values_list("table", flat=True).first()


@transaction.atomic
def _pair(guest: Guest) -> Table:
    lock_guest(guest)
    waiting = lock_tables(TableRow.objects.filter(kind=Kind.RANDOM, stage__in=WAITING))
    if table_id := hand_with_strangers(guest):
        return load(pk=table_id)
    if not waiting:
        return _wait(guest)
    table = calls.settle(read(pk=waiting[0]))
    if table.player_for(guest.pk):
        return table
    if table.stage in WAITING:
        table = _make_way(table)
    return join(guest=guest, table=table) if table.stage in WAITING else _wait(guest)


def _make_way(table: Table) -> Table:
    """Unseat whoever has gone, and someone who is being called: two who are here need not wait."""
    gone = presence.gone(table)
    called = [] if gone or not table.called_at else (presence.unanswered(table) or table.people)[:1]
    for player in (*gone, *called):
        table = calls.give_up(table=table, guest_id=player.identity, why=Happening.WAS_GONE)
    for player in called:  # later, since a guest's lock is never taken after a table's
        transaction.on_commit(partial(_queue_again, player.identity))
    return table


def _queue_again(guest_id: str) -> None:
    """Put someone who is elsewhere on the site back at the head of the queue, if it is empty."""
    with suppress(IntegrityError, Refusal, Guest.DoesNotExist), transaction.atomic():
        seat_id = _wait(Guest.objects.get(pk=guest_id)).players[0].seat_id
        kept_seats.keep_seats([seat_id])


def _wait(guest: Guest) -> Table:
    table = lifecycle.open_table(guest, Kind.RANDOM)
    seats.dismiss_lost(guest.pk)
    return table
