"""What follows when a player or a watcher looks at a table's page, or stops looking."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.db import transaction

from games.models import StandIn, Status
from games.refusals import Refusal
from games.runtime import pubsub
from games.tables import clock, leaving, matches, presence, ready_check
from games.tables.snapshot import Player, Snapshot

RELOAD = timedelta(seconds=5)  # a page that has closed may only be loading again


def look(table: Snapshot, guest_id: str, *, by_page: bool = False) -> presence.Attendance:
    """Record that a member is looking, on a socket or `by_page` request, and act on it."""
    table = ready_check.settle(table)  # first, since a call may have run out before they came
    if player := table.player_for(guest_id):
        with suppress(Refusal):  # the hand has just ended, or the seat has just gone
            _return_to_seat(table, player, by_page)
    else:
        presence.watch(table.id, [guest_id], presence.PAGE_LEASE if by_page else presence.LEASE)
    attendance = presence.read([table.id], watched=[table.id] if table.watchers else [])
    tell = partial(pubsub.publish, table.id, {"type": "presence"}, local=attendance)
    transaction.on_commit(tell)
    return attendance


def _return_to_seat(table: Snapshot, player: Player, by_page: bool) -> None:
    """Answer any call, and take the cards back from a stand-in."""
    deal, is_stranger = table.deal, table.policy.strangers
    # A stranger's yes to the next hand lapses when they leave the site.
    if deal and is_stranger and player.wants_rematch and player in presence.gone(table):
        table = matches.withdraw(table=table, guest_id=player.identity, turn=deal.turn)
    # A friend's time starts again only after a real absence, or a bad line could stall a hand.
    new_after = clock.AWAY if table.policy.friends else None
    if not by_page:
        presence.arrive([player.seat_id], new_after=new_after)
    elif is_stranger and table.status == Status.WAITING:
        presence.stay([player.seat_id])  # `presence.unanswered` assumes the usual lease
    else:
        presence.stay([player.seat_id], presence.PAGE_LEASE, new_after=new_after)
    ready_check.settle(table)
    if deal and not deal.ending and deal.stand_ins[player.position] is StandIn.AWAY:
        leaving.come_back(table=table, guest_id=player.identity, turn=deal.turn)


def look_away(table: Snapshot, guest_id: str, *, is_page_open: bool) -> None:
    """Record that a member has hidden the table's page, or closed it."""
    if player := table.player_for(guest_id):
        presence.leave(player.seat_id)
        if is_page_open:
            presence.mark_elsewhere([player.seat_id])
        elif table.status == Status.WAITING or player.wants_rematch:
            presence.mark_elsewhere([player.seat_id], RELOAD, only_longer=True)
    else:
        presence.watch(table.id, [guest_id], timedelta())
    transaction.on_commit(partial(pubsub.publish, table.id, {"type": "left", "guest": guest_id}))
