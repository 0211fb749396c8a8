"""Who is at a table just now, and what follows when one of them looks at it or looks away."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from django.db import transaction

from games.refusals import Refusal
from games.runtime import pubsub

from . import calls, clock, hosting, leaving, next_hand, presence
from .models import WAITING, Stage, StandIn
from .presence import Attention, Presence, attention, is_here
from .table import Player, Table

RELOAD = timedelta(seconds=5)  # a page that has closed may only be loading again


class Attendance(NamedTuple):
    """Players are given by position, and others by their guest's id."""

    looking: tuple[int, ...]
    watching: tuple[str | None, ...]
    deadline: datetime | None = None  # of the move, or of the next deal
    # During a hand:
    claimants: tuple[int, ...] = ()
    missed: tuple[int, ...] = ()
    deserted: bool = False
    # Between hands:
    gone: tuple[int, ...] = ()
    left: tuple[int, ...] = ()  # whose seats anyone in charge may free
    unready: tuple[int, ...] = ()
    late: tuple[int, ...] = ()
    in_charge: tuple[str | None, ...] = ()

    def is_called(self, table: Table, player: Player) -> bool:
        """Whether the others are waiting for this stranger, who is not looking."""
        is_wanted = table.policy.strangers and table.wants(player.guest_id)
        return is_wanted and player.position not in self.looking


def attendance_at(table: Table, presence: Presence, now: datetime) -> Attendance:
    looking = _positions(p for p in table.players if is_here(p, presence, now))
    watching = tuple(w.guest_id for w in table.watchers if is_here(w, presence, now))
    if table.stage == Stage.PLAYING:
        due = clock.deadline(table, presence, now)
        people = table.people if due and due <= now else []
        claimants = _positions(p for p in people if clock.may_claim(table, p, presence, now))
        missed = _positions(clock.missed(table, presence, now))
        deserted = clock.is_deserted(table, presence, now)
        return Attendance(looking, watching, due, claimants, missed, deserted)
    unready = next_hand.unready(table, presence, now) if table.stage == Stage.BETWEEN_HANDS else []
    return Attendance(
        looking,
        watching,
        clock.next_deal(table),
        gone=_positions(p for p in table.players if attention(p, presence, now) is Attention.GONE),
        left=_positions(p for p in table.people if hosting.has_left(p, presence, now)),
        unready=_positions(unready),
        late=_positions(p for p in unready if next_hand.is_late(table, p, presence, now)),
        in_charge=hosting.in_charge(table, presence, now),
    )


def _positions(players: Iterable[Player]) -> tuple[int, ...]:
    return tuple(player.position for player in players)


def look(table: Table, guest_id: str, *, by_page: bool = False) -> presence.RollCall:
    """Record that a member is looking, on a socket or `by_page` request, and act on it."""
    table = calls.settle(table)  # first, since a call may have run out before they came
    if player := table.player_for(guest_id):
        with suppress(Refusal):  # the hand has just ended, or the seat has just gone
            _return_to_seat(table, player, by_page)
    else:
        presence.watch(table.id, [guest_id], presence.PAGE_LEASE if by_page else presence.LEASE)
    roll = presence.read([table])
    tell = partial(pubsub.publish, table.id, {"type": "presence"}, local=roll)
    transaction.on_commit(tell)
    return roll


def _return_to_seat(table: Table, player: Player, by_page: bool) -> None:
    """Answer any call, and take the cards back from a stand-in."""
    hand, is_stranger = table.hand, table.policy.strangers
    # A stranger's yes to the next hand lapses when they leave the site.
    if hand and is_stranger and player.wants_rematch and player in presence.gone(table):
        table = next_hand.withdraw(table=table, guest_id=player.identity, turn=hand.turn)
    # A friend's time starts again only after a real absence, or a bad line could stall a hand.
    new_after = clock.AWAY if table.policy.friends else None
    if not by_page:
        presence.arrive([player.seat_id], new_after=new_after)
    elif is_stranger and table.stage in WAITING:
        presence.stay([player.seat_id])  # `presence.unanswered` assumes the usual lease
    else:
        presence.stay([player.seat_id], presence.PAGE_LEASE, new_after=new_after)
    calls.settle(table)
    if hand and not hand.ending and hand.stand_ins[player.position] is StandIn.AWAY:
        leaving.come_back(table=table, guest_id=player.identity, turn=hand.turn)


def look_away(table: Table, guest_id: str, *, is_page_open: bool) -> None:
    """Record that a member has hidden the table's page, or closed it."""
    if player := table.player_for(guest_id):
        presence.leave(player.seat_id)
        if is_page_open:
            presence.mark_elsewhere([player.seat_id])
        elif table.stage in WAITING or player.wants_rematch:
            presence.mark_elsewhere([player.seat_id], RELOAD, only_longer=True)
    else:
        presence.watch(table.id, [guest_id], timedelta())
    transaction.on_commit(partial(pubsub.publish, table.id, {"type": "left", "guest": guest_id}))
