"""Reading a table's rows into a `Table`."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from django.db import transaction
from django.db.models import (
    Count,
    Exists,
    Min,
    OuterRef,
    Prefetch,
    Q,
    Subquery,
    prefetch_related_objects,
)
from django.http import Http404

from games.conquian import Move, parse_move
from games.guests.models import Guest
from games.guests.names import Someone, fields_of, with_characters
from games.policies import Kind

from . import match_links
from .hand import Hand, Turn
from .models import (
    WAITING,
    HandRow,
    Happening,
    MatchWin,
    MoveRow,
    Note,
    Participant,
    Seat,
    Stage,
    TableRow,
    Watcher,
)
from .table import Noted, Player, Table

# Most tables lack some of these, and knowing which saves a query for each.
_TABLES = TableRow.objects.annotate(
    has_hands=Exists(HandRow.objects.filter(table=OuterRef("pk"))),
    has_watchers=Exists(Watcher.objects.filter(table=OuterRef("pk"))),
    has_match_wins=Exists(MatchWin.objects.filter(table=OuterRef("pk"))),
    has_notes=Exists(Note.objects.filter(table=OuterRef("pk"))),
)
_lately_read = deque[Table](maxlen=256)  # enough for a round of the largest tournament


def load(known: Table | None = None, **lookup: object) -> Table:
    """Read a table by `pk` or `slug`. Raises TableRow.DoesNotExist.

    That takes several queries, and a write between two of them would mix two revisions. So the
    revision is read first and last, which needs no lock.
    """
    while True:
        table = read(known, **lookup)
        if _is_current(table):
            remember(table)
            return table


def _is_current(table: Table) -> bool:
    changes = TableRow.objects.filter(pk=table.id).values_list("revision", "secret_changes")
    return (table.revision, table.secret_changes) in changes


def remember(table: Table) -> None:
    """Keep a table that is in play for `load_lately_read`, once what it shows is committed."""
    if table.stage == Stage.PLAYING:
        transaction.on_commit(partial(_lately_read.append, table))


def load_lately_read(slug: str) -> Table:
    """`load`, in one query if this process has just read the table and it has not changed since.

    That is usual: each player's page asks for it, and then each page's socket.
    """
    known = next((table for table in reversed(_lately_read.copy()) if table.slug == slug), None)
    return known if known and _is_current(known) else load(known, slug=slug)


def read(known: Table | None = None, **lookup: object) -> Table:
    """`load` without the last check, for a table that is locked or is on its way to a service.

    The moves in `known` are not replayed.
    """
    row = _TABLES.get(**lookup)
    seats = Seat.objects.filter(table=row).select_related("guest").order_by("position")
    hand = _latest_hand(row, known.hand if known else None) if row.has_hands else None
    table = table_of(row, seats, hand)
    last = table.hand if table.stage in WAITING else None
    return replace(
        table,
        watchers=_watchers(row) if row.has_watchers else (),
        matches_won=matches_won_at(row.pk) if row.has_match_wins and table.policy.friends else (),
        notes=notes_of(row.pk) if row.has_notes else (),
        last_players=_players_of(last, table) if last else (),
        match_link=match_links.latest(hand.id) if hand and hand.match_winner is not None else None,
    )


def read_many(rows: Sequence[TableRow]) -> list[Table]:
    """Many tables in a few queries, to list them: only their seats, and any hand in play."""
    seats = Seat.objects.select_related("guest").order_by("position")
    in_play = HandRow.objects.filter(ending="").prefetch_related(
        Prefetch("participants", Participant.objects.order_by("position")),
        Prefetch("moves", MoveRow.objects.order_by("number")),
    )
    prefetch_related_objects(rows, Prefetch("seats", seats), Prefetch("hands", in_play))
    return [table_of(row, row.seats.all(), _prefetched_hand(row)) for row in rows]


def _prefetched_hand(row: TableRow) -> Hand | None:
    for hand in row.hands.all():
        moves = (parse_move(move.notation) for move in hand.moves.all())
        return Hand.of(hand, moves=moves, participants=list(hand.participants.all()))
    return None


def table_of(row: TableRow, seats: Iterable[Seat] = (), hand: Hand | None = None) -> Table:
    return Table(
        id=row.pk,
        slug=row.slug,
        kind=Kind(row.kind),
        stage=Stage(row.stage),
        rules=row.rules,
        revision=row.revision,
        secret_changes=row.secret_changes,
        active_at=row.active_at,
        players=with_characters(map(Player.at, seats)),
        hand=hand,
        host_id=row.host_id,
        target=row.target,
        match=row.match,
        called_at=row.called_at,
        hands_allowed=row.hands_allowed,
        parent_path=row.parent_path,
        members_only=row.members_only,
    )


def moves_of(hand: HandRow, start: int = 0) -> list[Move]:
    moves = hand.moves.filter(number__gte=start).order_by("number")
    return [parse_move(notation) for notation in moves.values_list("notation", flat=True)]


def _latest_hand(row: TableRow, known: Hand | None) -> Hand:
    """The table may be deleted between any two queries, and take its hand and players with it."""
    if not (latest := HandRow.objects.filter(table=row).order_by("number").last()):
        raise TableRow.DoesNotExist
    rows = list(latest.moves.order_by("number").values_list("number", "notation", "by_stand_in"))
    so_far = known.state if known and known.sealed_text == f"{latest.salt} {latest.deck}" else None
    new = rows[so_far.moves_played if so_far else 0 :]
    hand = Hand.of(latest, moves=(parse_move(notation) for _, notation, _ in new), so_far=so_far)
    if not hand.stand_ins:  # it has no players
        raise TableRow.DoesNotExist
    return replace(hand, stand_in_moves=tuple(number for number, _, stood_in in rows if stood_in))


def _players_of(hand: Hand, table: Table) -> tuple[Player, ...]:
    """Only the seat still has the name of someone who was put out during the hand."""
    rows = Participant.objects.filter(hand=hand.id).select_related("guest", "successor")
    played = (
        Player(position=row.position, level=row.level, **fields_of(row.successor or row.guest))
        for row in rows.order_by("position")
    )
    left = {player.position: player for player in table.players if player.is_forgotten}
    return with_characters(left.get(p.position, p) if p.is_forgotten else p for p in played)


def _watchers(row: TableRow) -> tuple[Someone, ...]:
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
    """Most first, and of two with as many, whoever won one first."""
    wins = MatchWin.objects.filter(table=table_id).values_list("guest", "level")
    counts = wins.annotate(count=Count("pk"), first=Min("pk")).order_by("-count", "first")
    guests = Guest.objects.in_bulk([guest_id for guest_id, *_ in counts])
    return tuple(
        (Someone(level=level, **fields_of(guests.get(guest_id))), count)
        for guest_id, level, count, _first in counts
    )


def load_each(which: Q, most: int | None = None) -> Iterator[Table]:
    for table_id in TableRow.objects.filter(which).values_list("pk", flat=True)[:most]:
        yield load(pk=table_id)


def table_or_404(slug: str) -> Table:
    try:
        return load_lately_read(slug)
    except TableRow.DoesNotExist:
        raise Http404 from None
