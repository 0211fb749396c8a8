"""The call: before strangers are dealt in, any who are not looking are asked to come back.

The hand is dealt as soon as all are looking. When a call in the waiting room runs out, those who
are not lose their seats, and the rest go on waiting. Between hands the others choose what to do.
"""

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.policies import Kind

from . import lifecycle, next_hand, presence, seats
from .models import WAITING, Happening, Seat, Stage
from .reading import load_each
from .service import service
from .table import Player, Table


def settle(table: Table) -> Table:
    """End a call that has been answered or has run out. Any process may do this at any time."""
    is_due = table.called_at and (_has_run_out(table) or not _silent(table))
    return _settle(table=table) if is_due else table


def _has_run_out(table: Table) -> bool:
    """Only a call in the waiting room runs out by itself."""
    assert table.called_at
    return table.stage in WAITING and table.called_at + table.policy.call <= timezone.now()


def _silent(table: Table) -> list[Player]:
    """Whom the call is still waiting for."""
    if table.stage == Stage.BETWEEN_HANDS:
        return next_hand.unready(table, presence.at(table), timezone.now())
    return presence.unanswered(table)


@service()
def _settle(*, table: Table) -> Table:
    if table.called_at is None:  # another process was first
        return table
    if not (silent := _silent(table)):
        return lifecycle.deal(table)
    if not _has_run_out(table):  # someone has just looked away
        return table
    if all(person.invited or person.guest_id == table.host_id for person in table.people):
        return lifecycle.deal(lifecycle.make_private(table))  # friends wait for each other
    # If nobody has answered, the last who looked keeps their seat.
    return _unseat(table, Happening.MISSED_CALL, *silent[: len(table.people) - 1])


@service()
def give_up(*, table: Table, guest_id: str, why: Happening = Happening.STOOD_UP) -> Table:
    """Give up a seat among strangers, unless a hand has begun. The last to go closes the table.

    After a hand of two it is only a no to the next, so that the other can go on reading the result.
    """
    player = table.player_for(guest_id)
    if player is None or table.stage not in (*WAITING, Stage.BETWEEN_HANDS):
        return table
    if table.stage == Stage.BETWEEN_HANDS and not table.has_stand_ins:
        return lifecycle.answer_next_hand(table, player, yes=False)
    table = _unseat(table, why, player)
    return table if table.people else lifecycle.close(table)


def _unseat(table: Table, why: Happening, *players: Player) -> Table:
    return seats.remove(lifecycle.wait_for_players(table), why, *players)


def settle_calls() -> None:
    """A call between hands can stand for an hour, so it is read only once it has been answered."""
    is_ready = Q(wants_rematch=True, present_until__gt=timezone.now())
    has_unready = Exists(Seat.objects.filter(~is_ready, table=OuterRef("pk"), level=""))
    is_open = Q(stage__in=WAITING) | Q(~has_unready, stage=Stage.BETWEEN_HANDS)
    for table in load_each(is_open & Q(kind=Kind.LISTED, called_at__isnull=False)):
        settle(table)
