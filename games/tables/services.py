"""The only code that writes a table. People, the computer and the chores all come through here."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime

from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.conquian import DECK, Act, HouseRules, IllegalMove, Move
from games.guests.identity import remember
from games.models import PLAYERS, Ending, Guest, Hand, Kind, Seat, Status, Table
from games.practice import lesson
from games.refusals import NotSeated, Refusal, Stale
from games.runtime import pubsub as news
from games.tables import presence
from games.tables.snapshot import Deal, Player, Snapshot, Turn, load

# The two statements of every move. The ORM takes far longer to write them than they take to run.
ADVANCE_TABLE = (
    "UPDATE games_table SET revision = revision + 1, active_at = %s WHERE id = %s AND revision = %s"
)
APPEND_MOVE = "INSERT INTO games_move (hand_id, number, notation) VALUES (%s, %s, %s)"


@transaction.atomic
def open_table(*, host: Guest, kind: Kind, rules: HouseRules) -> Snapshot:
    table = Table.objects.create(
        kind=kind, hand_size=rules.hand_size, card_shark=rules.card_shark, cambio=rules.cambio
    )
    table.seats.create(position=0, guest=host, present_until=timezone.now() + presence.LEASE)
    return load(pk=table.pk)


def sit(*, table: Snapshot, guest: Guest, make_private: bool = False) -> None:
    """Take the free seat, which deals the first hand."""
    with _changing(table, timezone.now()) as table:
        if table.player_for(guest.pk):
            raise Refusal(_("You already have a seat at this table."))
        _fill_seat(table, guest=guest, present_until=timezone.now() + presence.LEASE)
        if make_private:
            Table.objects.filter(pk=table.id).update(kind=Kind.PRIVATE)


def seat_computer(*, table: Snapshot, level: str) -> None:
    with _changing(table, timezone.now()) as table:
        _fill_seat(table, level=level)
        if not table.against_computer:
            Table.objects.filter(pk=table.id).update(kind=Kind.COMPUTER)


def play(*, table: Snapshot, guest_id: str | None, turn: Turn, move: Move) -> Snapshot:
    """Make a guest's move, or with no guest the computer's. Returns the table after it."""
    now, details = timezone.now(), dict[str, object]()
    with _changing(table, now, details) as table:
        player = _seated(table, guest_id)
        deal = _at_turn(table, turn)
        if deal.to_move != player.position:
            raise Refusal(_("It is not your move."))
        if table.kind == Kind.LESSON:
            lesson.check(turn.number, move)
        try:
            after = table.after(move, now)
        except IllegalMove as illegal:
            raise Refusal(_(illegal.rule.value)) from None
        _execute(APPEND_MOVE, deal.id, turn.number, str(move))
        if after.deal and after.deal.ending:
            _end(table, after.deal.ending, after.deal.winner)
        # With the move in the news, other processes need not read the table again.
        details.update(move=str(move), turn=list(turn), at=now.isoformat())
        return after


def resign(*, table: Snapshot, guest_id: str, turn: Turn) -> None:
    with _changing(table, timezone.now()) as table:
        player = _seated(table, guest_id)
        _in_play(table, turn.hand)
        _end(table, Ending.RESIGNED, table.opponent_of(player).position)


def claim(*, table: Snapshot, guest_id: str, turn: Turn) -> None:
    """Win a hand whose other player has run out of time. A no-show is nobody's loss."""
    with _changing(table, timezone.now()) as table:
        claimant, deal = _overdue(table, guest_id, turn)
        acts = {event.act for event in deal.state.history if event.player == deal.state.mover}
        if acts - {Act.TURN}:
            _end(table, Ending.CLAIMED, claimant.position)
        else:
            _end(table, Ending.ABANDONED, None)


def keep_waiting(*, table: Snapshot, guest_id: str, turn: Turn) -> None:
    """Give a player who has run out of time a new clock."""
    with _changing(table, timezone.now()) as table:
        _overdue(table, guest_id, turn)


def rematch(*, table: Snapshot, guest_id: str, turn: Turn) -> Snapshot:
    """Say yes to another hand; the last yes deals it. Safe to repeat."""
    with _changing(table) as table:
        player = _seated(table, guest_id)
        table = replace(table, revision=table.revision + 1)
        if table.status == Status.CLOSED or table.kind == Kind.LESSON:
            raise Refusal(_("This table has closed."))
        if table.deal and table.deal.number > turn.hand:
            return table
        if table.status != Status.OVER:
            raise Refusal(_("Finish this hand first."))
        opponent = table.opponent_of(player)
        if opponent.level or opponent.wants_rematch:
            return _deal(_set_wish(table, opponent, rematch=False))
        return _set_wish(table, player, rematch=True)


def hand_over(*, table: Snapshot, seat_id: int, guest: Guest) -> None:
    """Give a seat to another browser. The one that had it becomes a watcher."""
    with _changing(table) as table:
        if table.player_for(guest.pk):
            raise Refusal(_("You already have a seat at this table."))
        Seat.objects.filter(pk=seat_id).update(guest=guest)


def touch(*, table: Snapshot) -> None:
    """Have every page read the table again."""
    with _changing(table):
        pass


def cancel(*, table: Snapshot) -> None:
    """Close a table that is still waiting for its second player."""
    with _changing(table) as table:
        if table.deal:
            raise Refusal(_("Someone has just sat down, and the hand has begun."))
        _close(table)


def close_if_idle(*, table: Snapshot, since: datetime) -> None:
    """Close a table where nothing has happened since then. A hand in play is abandoned."""
    with _changing(table) as table:
        if table.active_at <= since:
            if table.mover:
                _end(table, Ending.ABANDONED, None)
            _close(table)


def rename(*, guest: Guest, **names: str) -> None:
    """Change a guest's `name` or `alias`, on any table that may be open in a browser too."""
    remember(guest, **names)
    watched = Q(table__status=Status.PLAYING) | Q(table__seats__present_until__gt=timezone.now())
    for table_id in set(
        Seat.objects.filter(watched, guest=guest.pk).values_list("table", flat=True)
    ):
        touch(table=load(pk=table_id))


@transaction.atomic
def forget(*, guest: Guest) -> None:
    """Close a guest's tables, resigning any hand in play, and delete them. Their hands stay."""
    seats = Seat.objects.filter(guest=guest.pk).exclude(
        table__status__in=[Status.CLOSED, Status.CANCELLED]
    )
    for table_id, position in seats.order_by("table").values_list("table", "position"):
        with _changing(load(pk=table_id)) as table:
            if table.mover:
                _end(table, Ending.RESIGNED, table.opponent_of(table.players[position]).position)
            _close(table)
    Guest.objects.filter(pk=guest.pk).delete()


def remove_unplayed(*, before: datetime, most: int) -> None:
    unplayed = Table.objects.filter(status=Status.CANCELLED, active_at__lt=before)
    Table.objects.filter(pk__in=list(unplayed.values_list("pk", flat=True)[:most])).delete()


@contextmanager
def _changing(
    known: Snapshot, now: datetime | None = None, details: dict[str, object] | None = None
) -> Iterator[Snapshot]:
    """Lock the table for one change, yield it as it stands, and tell its sockets on commit.

    `known` is what the caller last saw. It is nearly always current, and then one UPDATE both
    proves that and takes the lock. Giving `now` restarts the clock.
    """

    def advance(table: Snapshot) -> int:
        at = connection.ops.adapt_datetimefield_value(now or table.active_at)
        return _execute(ADVANCE_TABLE, at, table.id, table.revision)

    with transaction.atomic():
        if not advance(known):
            Table.objects.select_for_update().get(pk=known.id)
            known = load(pk=known.id)
            advance(known)
        yield known
        transaction.on_commit(
            lambda: news.tell(known.id, "changed", revision=known.revision + 1, **(details or {}))
        )


def _execute(sql: str, *values: int | str | None) -> int:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return int(cursor.rowcount)


def _seated(table: Snapshot, guest_id: str | None) -> Player:
    if guest_id is None:
        player = next((player for player in table.players if player.level), None)
    else:
        player = table.player_for(guest_id)
    if player is None:
        raise NotSeated
    return player


def _in_play(table: Snapshot, hand: int) -> Deal:
    if table.deal is None:
        raise Refusal(_("The hand has not begun."))
    if table.deal.number != hand:
        raise Stale
    if table.deal.ending:
        raise Refusal(_("The hand is over."))
    return table.deal


def _at_turn(table: Snapshot, turn: Turn) -> Deal:
    deal = _in_play(table, turn.hand)
    if deal.turn != turn:
        raise Stale
    return deal


def _overdue(table: Snapshot, guest_id: str, turn: Turn) -> tuple[Player, Deal]:
    player = _seated(table, guest_id)
    deal = _at_turn(table, turn)
    if not presence.may_claim(table, player, presence.at(table.id), timezone.now()):
        raise Refusal(_("The other player has not run out of time."))
    return player, deal


def _fill_seat(table: Snapshot, **player: object) -> None:
    if table.status != Status.WAITING:
        raise Refusal(
            _("Someone else has already taken that seat.")
            if table.deal
            else _("This table has closed.")
        )
    Seat.objects.create(table_id=table.id, position=len(table.players), **player)
    _deal(table)


def _set_wish(table: Snapshot, player: Player, *, rematch: bool) -> Snapshot:
    Seat.objects.filter(pk=player.seat_id).update(wants_rematch=rematch)
    players = (replace(p, wants_rematch=rematch) if p is player else p for p in table.players)
    return replace(table, players=tuple(players))


def _deal(table: Snapshot) -> Snapshot:
    deck = " ".join(map(str, secrets.SystemRandom().sample(DECK, len(DECK))))
    if table.kind == Kind.LESSON:
        number, leader, deck = 1, 0, lesson.DECK
    elif table.deal:
        number, leader = table.deal.number + 1, table.deal.position_of(1)
    else:
        number, leader = 1, secrets.randbelow(PLAYERS)
    hand = Hand.objects.create(table_id=table.id, number=number, leader=leader, deck=deck)
    Table.objects.filter(pk=table.id).update(status=Status.PLAYING, active_at=hand.dealt_at)
    deal = Deal.of(hand, table.rules)
    return replace(table, deal=deal, status=Status.PLAYING, active_at=hand.dealt_at)


def _end(table: Snapshot, ending: str, winner: int | None) -> None:
    assert table.deal
    hand = Hand.objects.filter(pk=table.deal.id)
    hand.update(ending=ending, winner=winner, ended_at=timezone.now())
    Table.objects.filter(pk=table.id).update(status=Status.OVER)


def _close(table: Snapshot) -> None:
    status = Status.CLOSED if table.deal else Status.CANCELLED
    Table.objects.filter(pk=table.id).update(status=status)
