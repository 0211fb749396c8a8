"""The call: before strangers are dealt in, any who are not looking are asked to come back.

The hand is dealt as soon as all are looking. When the call runs out, those who are not lose their
seats, and the rest go on waiting.
"""

from django.utils import timezone

from games.models import Happening, Status

from . import lifecycle, presence, seats
from .service import service
from .snapshot import Player, Snapshot


def settle(table: Snapshot) -> Snapshot:
    """End a call that has been answered or has run out. Any process may do this at any time."""
    if table.called_at and (_has_run_out(table) or not presence.unanswered(table)):
        return _settle(table=table)
    return table


@service()
def _settle(*, table: Snapshot) -> Snapshot:
    if table.called_at is None:
        return table
    if not (silent := presence.unanswered(table)):
        return lifecycle.deal(table)
    if not _has_run_out(table):
        return table
    if all(person.invited or person.guest_id == table.host_id for person in table.people):
        return lifecycle.deal(lifecycle.make_private(table))  # friends wait for each other
    # If nobody has answered, the last who looked keeps their place.
    return _unseat(table, Happening.MISSED_CALL, *silent[: len(table.people) - 1])


def _has_run_out(table: Snapshot) -> bool:
    return table.called_at is not None and table.called_at + table.policy.call <= timezone.now()


@service()
def give_up(*, table: Snapshot, guest_id: str, why: Happening = Happening.STOOD_UP) -> Snapshot:
    """Give up a place among strangers, unless a hand has begun. The last to go closes the table."""
    player = table.player_for(guest_id)
    is_between_hands = table.status == Status.OVER and table.policy.hosted
    if player is None or not (table.status == Status.WAITING or is_between_hands):
        return table
    table = _unseat(table, why, player)
    return table if table.people else lifecycle.close(table)


def _unseat(table: Snapshot, why: Happening, *players: Player) -> Snapshot:
    table = seats.remove(lifecycle.wait_for_players(table), why, *players)
    return seats.replace_departed_host(table)
