"""What every change to a table shares: the locks, the transaction, and telling the pages.

Every transaction takes its locks in one order, so that no two wait for each other:

1. Guests, by id. A guest's lock also covers their private links, browsers and puzzles, and
   their own rows in finished hands.
2. Tournaments, by id. lobby/tournaments/models.py says what their locks cover.
3. Tables, by id. A table's lock also covers its seats, invitation, watchers, bans, notes, talk,
   hands and won matches.

A search for a stranger first takes one lock that all searches share (lobby/strangers/seeking.py).
SQLite has one writer at a time, so there the order does not matter.
"""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial, wraps
from typing import Any, ParamSpec, cast

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.conquian import Move
from games.guests.identity import lock_guest
from games.guests.models import Guest
from games.refusals import NotSeated, Refusal, Stale
from games.runtime import pubsub

from .hand import Hand, Turn
from .models import CLOSED_FOR_GOOD, Participant, TableRow
from .reading import read
from .table import Player, Table

P = ParamSpec("P")

# Every move runs this, and the ORM takes far longer to write it than it takes to run.
ADVANCE_TABLE = (
    "UPDATE games_table SET revision = revision + 1, active_at = %s"
    " WHERE id = %s AND revision = %s AND secret_changes = %s"
)
# Every move runs this, and the ORM takes far longer to write it than it takes to run.
APPEND_MOVE = (
    "INSERT INTO games_move (hand_id, number, notation, by_stand_in) VALUES (%s, %s, %s, %s)"
)


def service(
    *, restarts_clock: bool = False
) -> Callable[[Callable[P, Table | None]], Callable[P, Table]]:
    """Make a function one change to its `table`, which returns the table as it stands afterwards.

    The caller passes the table as it last saw it, and the function gets it current and locked.
    Any `guest` is locked first. If the function returns nothing, the table is read again.
    """

    def decorate(write: Callable[P, Table | None]) -> Callable[P, Table]:
        @wraps(write)
        def change(*args: P.args, **kwargs: P.kwargs) -> Table:
            with transaction.atomic():
                if "guest" in kwargs:
                    lock_guest(cast(Guest, kwargs["guest"]))
                now = timezone.now() if restarts_clock else None
                kwargs["table"] = table = _lock(cast(Table, kwargs["table"]), now)
                after = write(*args, **kwargs) or read(table, pk=table.id)
                publish_change(table.id, after.changes, after)
            return after

        return change

    return decorate


def _lock(known: Table, now: datetime | None) -> Table:
    """`known` is nearly always current, and then one UPDATE both proves that and takes the lock."""

    def advance(table: Table) -> int:
        at = connection.ops.adapt_datetimefield_value(now or table.active_at)
        return execute(ADVANCE_TABLE, at, table.id, table.revision, table.secret_changes)

    if not advance(known):
        lock_tables(TableRow.objects.filter(pk=known.id))
        known = read(known, pk=known.id)
        advance(known)
    return replace(known, revision=known.revision + 1, active_at=now or known.active_at)


def publish_change(table_id: int, changes: int, table: Table | None = None) -> None:
    """Tell the table's pages once the transaction commits."""
    message = {"type": "changed", "changes": changes}
    transaction.on_commit(partial(pubsub.publish, table_id, message, local=table))


def execute(sql: str, *values: int | str | None) -> int:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return int(cursor.rowcount)


def update(table: Table, **fields: Any) -> Table:
    """Change the same fields in the table's row and in its copy in memory."""
    TableRow.objects.filter(pk=table.id).update(**fields)
    return replace(table, **fields)


def check_open(table: Table) -> None:
    if table.stage in CLOSED_FOR_GOOD:
        raise Refusal(_("This table has closed."))


def seated(table: Table, guest_id: str) -> Player:
    if player := table.player_for(guest_id):
        return player
    raise NotSeated


def in_play(table: Table, hand: int) -> Hand:
    if table.hand is None:
        raise Refusal(_("The hand has not begun."))
    if table.hand.number != hand:
        raise Stale
    if table.hand.ending:
        raise Refusal(_("The hand is over."))
    return table.hand


def at_turn(table: Table, turn: Turn) -> Hand:
    hand = in_play(table, turn.hand)
    if hand.turn != turn:
        raise Stale
    return hand


def lock_tables(tables: QuerySet[TableRow]) -> list[int]:
    """Returns the ids of those that still exist."""
    return list(tables.select_for_update().order_by("pk").values_list("pk", flat=True))


def mark_changed(tables: QuerySet[TableRow]) -> None:
    """Lock any number of tables, and have every process read them again after the commit."""
    lock_tables(tables)
    tables.update(revision=F("revision") + 1)
    now = timezone.now()
    is_open = Q(seats__present_until__gt=now) | Q(watchers__present_until__gt=now)
    # Pages that nobody is looking at can wait for the next beat.
    open_now = tables.filter(is_open).values_list("pk", F("revision") + F("secret_changes"))
    for table_id, changes in set(open_now):
        publish_change(table_id, changes)


def participant(hand: Hand, position: int) -> QuerySet[Participant]:
    return Participant.objects.filter(hand=hand.id, position=position)


def append_move(hand: Hand, move: Move) -> Hand:
    """Raises IllegalMove."""
    assert hand.to_move is not None
    after, by_stand_in = hand.after(move), bool(hand.stand_ins[hand.to_move])
    execute(APPEND_MOVE, hand.id, hand.turn.number, str(move), by_stand_in)
    for position, plan in enumerate(hand.plans):
        if plan and not after.plans[position]:
            participant(hand, position).update(plan="")
    if by_stand_in:
        return replace(after, stand_in_moves=(*hand.stand_in_moves, hand.turn.number))
    return after
