"""From rows to a snapshot."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.db.models import Count, Prefetch, prefetch_related_objects

from games.conquian import Move, parse_move
from games.guests.names import Someone, fields_of
from games.models import Guest, Hand, Kind, Participant, Seat, Status, Table
from games.models import Move as MoveRow

from .deal import Deal
from .snapshot import Player, Snapshot


def load(known: Snapshot | None = None, **lookup: object) -> Snapshot:
    """Read a table by `pk` or `address`. Raises Table.DoesNotExist.

    That takes several queries, and a write between two of them would mix two revisions. So the
    revision is read first and last, which needs no lock.
    """
    while True:
        table = read(known, **lookup)
        if Table.objects.filter(pk=table.id, revision=table.revision).exists():
            return table


def read(known: Snapshot | None = None, **lookup: object) -> Snapshot:
    """`load`, for a caller that holds the table's lock. The moves in `known` are not replayed."""
    row = Table.objects.get(**lookup)
    seats = Seat.objects.filter(table=row).select_related("guest").order_by("position")
    table = _snapshot(row, seats, _latest_deal(row, known.deal if known else None))
    if row.kind != Kind.PRIVATE:
        return table
    tally = _matches_won(row) if row.has_champion else ()
    return replace(table, watchers=_watchers(row), matches_won=tally)


def read_many(rows: Sequence[Table]) -> list[Snapshot]:
    """Many tables in a few queries, to list them: only their seats, and any hand in play."""
    seats = Seat.objects.select_related("guest").order_by("position")
    in_play = Hand.objects.filter(ending="").prefetch_related(
        Prefetch("participants", Participant.objects.order_by("position")),
        Prefetch("moves", MoveRow.objects.order_by("number")),
    )
    prefetch_related_objects(rows, Prefetch("seats", seats), Prefetch("hands", in_play))
    return [_snapshot(row, row.seats.all(), _prefetched_deal(row)) for row in rows]


def _prefetched_deal(row: Table) -> Deal | None:
    for hand in row.hands.all():
        moves = (parse_move(move.notation) for move in hand.moves.all())
        return Deal.of(hand, moves=moves, participants=list(hand.participants.all()))
    return None


def _snapshot(row: Table, seats: Iterable[Seat], deal: Deal | None) -> Snapshot:
    return Snapshot(
        id=row.pk,
        address=row.address,
        kind=Kind(row.kind),
        status=Status(row.status),
        rules=row.rules,
        revision=row.revision,
        active_at=row.active_at,
        players=tuple(map(Player.at, seats)),
        deal=deal,
        host_id=row.host_id,
        target=row.target,
        match=row.match,
        called_at=row.called_at if row.status == Status.WAITING else None,
    )


def moves_of(hand: Hand, start: int = 0) -> list[Move]:
    moves = hand.moves.filter(number__gte=start).order_by("number")
    return [parse_move(notation) for notation in moves.values_list("notation", flat=True)]


def _latest_deal(row: Table, known: Deal | None) -> Deal | None:
    hand = Hand.objects.filter(table=row).order_by("number").last()
    if hand is None:
        return None
    if known and known.sealed_text == f"{hand.salt} {hand.deck}":
        return Deal.of(hand, moves=moves_of(hand, known.turn.number), so_far=known.state)
    return Deal.of(hand, moves=moves_of(hand))


def _watchers(row: Table) -> tuple[Someone, ...]:
    guests = Guest.objects.filter(watching__table=row).order_by("watching")
    return tuple(Someone(**fields_of(guest)) for guest in guests)


def _matches_won(row: Table) -> tuple[tuple[Someone, int], ...]:
    wins = Participant.objects.filter(hand__table=row, hand__kind=Kind.PRIVATE, won_match=True)
    counted = wins.values_list("guest", "level").annotate(count=Count("pk"))
    tally = list(counted.order_by("-count", "level", "guest"))
    guests = Guest.objects.in_bulk([guest_id for guest_id, _level, _count in tally if guest_id])
    return tuple(
        (Someone(level=level, **fields_of(guests.get(guest_id))), count)
        for guest_id, level, count in tally
    )
