"""The call: before strangers are dealt in, any who are not looking are asked to come back.

The hand is dealt as soon as all are looking. When a call in the waiting room runs out, those who
are not lose their seats, and the rest go on waiting. Between hands the others choose what to do.
"""

from django.utils import timezone

from games.models import Happening, Status

from . import lifecycle, matches, presence, seats
from .service import service
from .snapshot import Player, Snapshot


def settle(table: Snapshot) -> Snapshot:
    """End a call that has been answered or has run out. Any process may do this at any time."""
    is_due = table.called_at and (_has_run_out(table) or not _silent(table))
    return _settle(table=table) if is_due else table


def _has_run_out(table: Snapshot) -> bool:
    """Only a call in the waiting room runs out by itself."""
    assert table.called_at
    return table.status == Status.WAITING and table.called_at + table.policy.call <= timezone.now()


def _silent(table: Snapshot) -> list[Player]:
    """Whom the call is still waiting for."""
    if table.status == Status.OVER:
        return matches.unready(table, presence.of_players(table.id), timezone.now())
    return presence.unanswered(table)


@service()
def _settle(*, table: Snapshot) -> Snapshot:
    if table.called_at is None:  # another process was first
        return table
    if not (silent := _silent(table)):
        return lifecycle.deal(table)
    if not _has_run_out(table):  # someone has just looked away
        return table
    if all(person.invited or person.guest_id == table.host_id for person in table.people):
        return lifecycle.deal(lifecycle.make_private(table))  # friends wait for each other
    # If nobody has answered, the last who looked keeps their place.
    return _unseat(table, Happening.MISSED_CALL, *silent[: len(table.people) - 1])


@service()
def give_up(*, table: Snapshot, guest_id: str, why: Happening = Happening.STOOD_UP) -> Snapshot:
    """Give up a place among strangers, unless a hand has begun. The last to go closes the table."""
    player = table.player_for(guest_id)
    if player is None or table.status not in (Status.WAITING, Status.OVER):
        return table
    if table.status == Status.OVER and not table.policy.hosted:  # its seats cannot change
        return lifecycle.answer_next_hand(table, player, yes=False)
    table = _unseat(table, why, player)
    return table if table.people else lifecycle.close(table)


def _unseat(table: Snapshot, why: Happening, *players: Player) -> Snapshot:
    return seats.remove(lifecycle.wait_for_players(table), why, *players)
