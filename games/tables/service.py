"""What every service shares: the locks, the transaction, and telling the pages afterwards."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial, wraps
from typing import Any, ParamSpec, cast

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.guests.identity import lock_guest
from games.locks import lock_tables
from games.models import CLOSED_FOR_GOOD, Guest, Table
from games.refusals import NotSeated, Refusal, Stale
from games.runtime import pubsub

from .deal import Deal, Turn
from .reading import read
from .snapshot import Player, Snapshot

P = ParamSpec("P")

# Every move runs this, and the ORM takes far longer to write it than it takes to run.
ADVANCE_TABLE = (
    "UPDATE games_table SET revision = revision + 1, active_at = %s"
    " WHERE id = %s AND revision = %s AND secret_changes = %s"
)


def service(
    *, restarts_clock: bool = False
) -> Callable[[Callable[P, Snapshot | None]], Callable[P, Snapshot]]:
    """Make a function one change to its `table`, which returns the table as it stands afterwards.

    The caller passes the table as it last saw it, and the function gets it current and locked.
    Any `guest` is locked first. If the function returns nothing, the table is read again.
    """

    def decorate(write: Callable[P, Snapshot | None]) -> Callable[P, Snapshot]:
        @wraps(write)
        def change(*args: P.args, **kwargs: P.kwargs) -> Snapshot:
            with transaction.atomic():
                if "guest" in kwargs:
                    lock_guest(cast(Guest, kwargs["guest"]))
                now = timezone.now() if restarts_clock else None
                kwargs["table"] = table = _lock(cast(Snapshot, kwargs["table"]), now)
                after = write(*args, **kwargs) or read(table, pk=table.id)
                publish_change(table.id, after.changes, after)
            return after

        return change

    return decorate


def _lock(known: Snapshot, now: datetime | None) -> Snapshot:
    """`known` is nearly always current, and then one UPDATE both proves that and takes the lock."""

    def advance(table: Snapshot) -> int:
        at = connection.ops.adapt_datetimefield_value(now or table.active_at)
        return execute(ADVANCE_TABLE, at, table.id, table.revision, table.secret_changes)

    if not advance(known):
        lock_tables(Table.objects.filter(pk=known.id))
        known = read(known, pk=known.id)
        advance(known)
    return replace(known, revision=known.revision + 1, active_at=now or known.active_at)


def publish_change(table_id: int, changes: int, table: Snapshot | None = None) -> None:
    """Tell the table's pages once the transaction commits."""
    message = {"type": "changed", "changes": changes}
    transaction.on_commit(partial(pubsub.publish, table_id, message, local=table))


def execute(sql: str, *values: int | str | None) -> int:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return int(cursor.rowcount)


def update(table: Snapshot, **fields: Any) -> Snapshot:
    """Change the same fields in the table's row and in its snapshot."""
    Table.objects.filter(pk=table.id).update(**fields)
    return replace(table, **fields)


def check_open(table: Snapshot) -> None:
    if table.status in CLOSED_FOR_GOOD:
        raise Refusal(_("This table has closed."))


def seated(table: Snapshot, guest_id: str) -> Player:
    if player := table.player_for(guest_id):
        return player
    raise NotSeated


def in_play(table: Snapshot, hand: int) -> Deal:
    if table.deal is None:
        raise Refusal(_("The hand has not begun."))
    if table.deal.number != hand:
        raise Stale
    if table.deal.ending:
        raise Refusal(_("The hand is over."))
    return table.deal


def at_turn(table: Snapshot, turn: Turn) -> Deal:
    deal = in_play(table, turn.hand)
    if deal.turn != turn:
        raise Stale
    return deal
