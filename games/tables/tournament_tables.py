"""A tournament's table: two chosen players, and a set number of hands.

It waits for nobody. Its tournament calls `keep_time` every second or so, with the time by its own
clock, and `restart_clocks` after an outage. It reads the results from `events.hand_ended`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from itertools import chain

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.conquian import HouseRules
from games.policies import POLICIES, Kind

from . import clock, lifecycle, next_hand, presence, seats
from .leaving import set_stand_in
from .models import Ending, Happening, Participant, Seat, Stage, StandIn, TableRow
from .reading import load, read, table_of
from .service import lock_tables, mark_changed, service, update
from .table import Table


@transaction.atomic(savepoint=False)
def open_round(
    seatings: Sequence[Sequence[Seat]], *, rules: HouseRules, hands: int, parent_path: str
) -> list[int]:
    """Open a table for each list of unsaved seats, and deal. Returns the tables' ids.

    Every other table's moves wait for this on SQLite, so it takes the same few queries for any
    number of tables.
    """
    alike = {"hands_allowed": hands, "parent_path": parent_path, **asdict(rules)}
    rows = TableRow.objects.bulk_create(TableRow(kind=Kind.TOURNAMENT, **alike) for _ in seatings)
    for row, seating in zip(rows, seatings, strict=True):
        for position, seat in enumerate(seating):
            seat.table, seat.position = row, position
    Seat.objects.bulk_create(chain.from_iterable(seatings))
    lifecycle.deal_all(list(map(table_of, rows, seatings)))
    return [row.pk for row in rows]


def was_heard_from(tables: QuerySet[TableRow], *, since: datetime) -> bool:
    """Whether anyone has looked at these tables since then. Each look renews a whole lease."""
    looks = Seat.objects.filter(table__in=tables, present_until__gt=since + presence.LEASE)
    return since < timezone.now() and looks.exclude(guest=None).exists()


def keep_time(tables: QuerySet[TableRow], *, now: datetime) -> None:
    """Act on every deadline that has passed at these tables. Any process may, at any time."""
    policy = POLICIES[Kind.TOURNAMENT]
    assert policy.deals_after
    move_is_late = Q(stage=Stage.PLAYING, active_at__lte=now - policy.clock)
    deal_is_due = Q(stage=Stage.BETWEEN_HANDS, active_at__lte=now - policy.deals_after)
    for table_id in tables.filter(move_is_late | deal_is_due).values_list("pk", flat=True):
        if _is_due(table := load(pk=table_id), now):
            _act_on_deadline(table=table, now=now)


def _is_due(table: Table, now: datetime) -> bool:
    due = clock.next_deal(table) or clock.deadline(table, {}, now)
    return due is not None and due <= now


@service()
def _act_on_deadline(*, table: Table, now: datetime) -> Table:
    if not _is_due(table, now):  # a move, or another process, came first
        return table
    return _bring_stand_ins(table) if table.stage == Stage.PLAYING else _deal_next(table)


def _bring_stand_ins(table: Table) -> Table:
    """For the late player, and for any other who has not looked during the whole of that move."""
    hand = table.hand
    assert hand
    stays, since = presence.at(table), timezone.now() - table.policy.clock
    absent = [
        person
        for person in table.people
        if person in table.awaited
        or (stays[person.position].until <= since and not hand.stand_ins[person.position])
    ]
    for person in absent:
        set_stand_in(table, hand, person, StandIn.AWAY)
    seats.note(table, Happening.STAND_IN_CAME, *absent)
    return _end_if_nobody_plays(read(table, pk=table.id))


def _end_if_nobody_plays(table: Table) -> Table:
    """Two stand-ins have nothing to play for."""
    is_pointless = table.stage == Stage.PLAYING and table.hand and all(table.hand.stand_ins)
    return lifecycle.end_hand(table, Ending.ABANDONED) if is_pointless else table


def _deal_next(table: Table) -> Table:
    """Whoever ended the last hand away, and has not looked since, begins with a stand-in."""
    stays = presence.at(table)
    away = [p.seat_id for p in table.players if next_hand.is_still_away(table, p, stays)]
    if len(away) == len(table.players):
        return lifecycle.close(table)
    return lifecycle.deal(table, away=away)


@service()
def take_out(*, table: Table, position: int) -> Table:
    """Give a seat to a stand-in for good. Its guest becomes an onlooker. Safe to repeat."""
    player = table.players[position]
    if player.guest_id is None or table.stage == Stage.CLOSED:
        return table
    if (hand := table.hand) and not hand.ending and not hand.stand_ins[position]:
        set_stand_in(table, hand, player, StandIn.AWAY)
        seats.note(table, Happening.STAND_IN_CAME, player)
    Seat.objects.filter(pk=player.seat_id).update(guest=None, heir=None, wants_rematch=False)
    table = read(table, pk=table.id)
    return _end_if_nobody_plays(table) if table.people else lifecycle.close(table)


@service()
def stop_dealing(*, table: Table) -> Table:
    """Let the hand in play, if there is one, be the last."""
    assert table.hand
    table = update(table, hands_allowed=table.hand.number)
    return table if table.stage == Stage.PLAYING else lifecycle.close(table)


@transaction.atomic
def rename(positions: Mapping[int, int], public_name: str) -> None:
    """Rename one position at each of some tables, by id. Its guest may have been taken out."""
    mark_changed(TableRow.objects.filter(pk__in=positions))
    for table_id, position in positions.items():
        for rows in (
            Seat.objects.filter(table=table_id),
            Participant.objects.filter(hand__table=table_id),
        ):
            rows.filter(position=position).update(public_name=public_name)


@transaction.atomic
def restart_clocks(tables: QuerySet[TableRow]) -> None:
    """Give every move and every pause its full time again."""
    unfinished = tables.filter(stage__in=[Stage.PLAYING, Stage.BETWEEN_HANDS])
    locked = TableRow.objects.filter(pk__in=lock_tables(unfinished))
    locked.update(active_at=timezone.now())
    mark_changed(locked)
