"""Reading a table's rows into a snapshot."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.db.models import Exists, OuterRef, Prefetch, Subquery, prefetch_related_objects

from games.conquian import Move, parse_move
from games.guests.names import Someone, fields_of, with_characters
from games.models import (
    Guest,
    Hand,
    Happening,
    Kind,
    MatchWins,
    Note,
    Participant,
    Seat,
    Status,
    Table,
    Watcher,
)
from games.models import Move as MoveRow

from . import match_links
from .deal import Deal, Turn
from .snapshot import Noted, Player, Snapshot

# Most tables lack some of these, and knowing which saves a query for each.
_TABLES = Table.objects.annotate(
    has_hands=Exists(Hand.objects.filter(table=OuterRef("pk"))),
    has_watchers=Exists(Watcher.objects.filter(table=OuterRef("pk"))),
    has_notes=Exists(Note.objects.filter(table=OuterRef("pk"))),
)


def load(known: Snapshot | None = None, **lookup: object) -> Snapshot:
    """Read a table by `pk` or `address`. Raises Table.DoesNotExist.

    That takes several queries, and a write between two of them would mix two revisions. So the
    revision is read first and last, which needs no lock.
    """
    while True:
        table = read(known, **lookup)
        same = {"revision": table.revision, "secret_changes": table.secret_changes}
        if Table.objects.filter(pk=table.id, **same).exists():
            return table


def read(known: Snapshot | None = None, **lookup: object) -> Snapshot:
    """`load` without the last check, for a table that is locked or is on its way to a service.

    The moves in `known` are not replayed.
    """
    row = _TABLES.get(**lookup)
    seats = Seat.objects.filter(table=row).select_related("guest").order_by("position")
    deal = _latest_deal(row, known.deal if known else None) if row.has_hands else None
    table = snapshot_of(row, seats, deal)
    last = table.deal if table.status == Status.WAITING else None
    return replace(
        table,
        watchers=_watchers(row) if row.has_watchers else (),
        matches_won=matches_won_at(row.pk) if row.has_champion and table.policy.friends else (),
        notes=notes_of(row.pk) if row.has_notes else (),
        last_players=_players_of(last) if last else (),
        match_link=match_links.latest(deal.id) if deal and deal.match_winner is not None else None,
    )


def read_many(rows: Sequence[Table]) -> list[Snapshot]:
    """Many tables in a few queries, to list them: only their seats, and any hand in play."""
    seats = Seat.objects.select_related("guest").order_by("position")
    in_play = Hand.objects.filter(ending="").prefetch_related(
        Prefetch("participants", Participant.objects.order_by("position")),
        Prefetch("moves", MoveRow.objects.order_by("number")),
    )
    prefetch_related_objects(rows, Prefetch("seats", seats), Prefetch("hands", in_play))
    return [snapshot_of(row, row.seats.all(), _prefetched_deal(row)) for row in rows]


def _prefetched_deal(row: Table) -> Deal | None:
    for hand in row.hands.all():
        moves = (parse_move(move.notation) for move in hand.moves.all())
        return Deal.of(hand, moves=moves, participants=list(hand.participants.all()))
    return None


def snapshot_of(row: Table, seats: Iterable[Seat] = (), deal: Deal | None = None) -> Snapshot:
    return Snapshot(
        id=row.pk,
        address=row.address,
        kind=Kind(row.kind),
        status=Status(row.status),
        rules=row.rules,
        revision=row.revision,
        secret_changes=row.secret_changes,
        active_at=row.active_at,
        players=with_characters(map(Player.at, seats)),
        deal=deal,
        host_id=row.host_id,
        target=row.target,
        match=row.match,
        called_at=row.called_at,
        hands_allowed=row.hands_allowed,
        parent_path=row.parent_path,
        members_only=row.members_only,
    )


def moves_of(hand: Hand, start: int = 0) -> list[Move]:
    moves = hand.moves.filter(number__gte=start).order_by("number")
    return [parse_move(notation) for notation in moves.values_list("notation", flat=True)]


def _latest_deal(row: Table, known: Deal | None) -> Deal:
    """The table may be deleted between any two queries, and take its hand and players with it."""
    if not (hand := Hand.objects.filter(table=row).order_by("number").last()):
        raise Table.DoesNotExist
    rows = list(hand.moves.order_by("number").values_list("number", "notation", "by_stand_in"))
    so_far = known.state if known and known.sealed_text == f"{hand.salt} {hand.deck}" else None
    new = rows[so_far.moves_played if so_far else 0 :]
    deal = Deal.of(hand, moves=(parse_move(notation) for _, notation, _ in new), so_far=so_far)
    if not deal.stand_ins:  # it has no players
        raise Table.DoesNotExist
    return replace(deal, stand_in_moves=tuple(number for number, _, stood_in in rows if stood_in))


def _players_of(deal: Deal) -> tuple[Player, ...]:
    rows = Participant.objects.filter(hand=deal.id).select_related("guest", "successor")
    return with_characters(
        Player(position=row.position, level=row.level, **fields_of(row.successor or row.guest))
        for row in rows.order_by("position")
    )


def _watchers(row: Table) -> tuple[Someone, ...]:
    guests = Guest.objects.filter(watching__table=row).order_by("watching")
    return tuple(Someone(**fields_of(guest)) for guest in guests)


def notes_of(table_id: int) -> tuple[Noted, ...]:
    in_that_hand = Participant.objects.filter(
        hand__table=table_id, hand__number=OuterRef("hand"), guest=OuterRef("guest")
    )
    rows = Note.objects.filter(table=table_id).select_related("guest").order_by("pk")
    return tuple(
        Noted(
            row.pk,
            Happening(row.what),
            Someone(public_name=row.public_name or "", **fields_of(row.guest)),
            Turn(row.hand, row.move),
        )
        for row in rows.annotate(public_name=Subquery(in_that_hand.values("public_name")[:1]))
    )


def matches_won_at(table_id: int) -> tuple[tuple[Someone, int], ...]:
    """Most first."""
    tally = Counter[Someone]()
    for row in MatchWins.objects.filter(table=table_id).select_related("guest").order_by("pk"):
        tally[Someone(level=row.level, **fields_of(row.guest))] += row.count
    return tuple(tally.most_common())
