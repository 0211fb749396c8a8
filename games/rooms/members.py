"""Who belongs to a room, and its host putting someone out.

Whoever is put out knows the room's address, and could open that in any browser. So the room is
hidden from then on from all but its members. Only a new link lets anyone else in.
"""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.guests.identity import handle_at
from games.policies import AMONG_FRIENDS
from games.refusals import Forbidden
from games.tables import leaving, lifecycle, seats
from games.tables.joining import PutOut
from games.tables.models import Ban, Ending, HandRow, Happening, Seat, StandIn, TableRow, Watcher
from games.tables.presence import Presence, is_here
from games.tables.reading import read
from games.tables.service import check_open, participant, service, update
from games.tables.table import Player, Table

from .models import Line


def is_member(table_id: int, guest_id: str) -> bool:
    here = Q(seats__guest=guest_id) | Q(watchers__guest=guest_id)
    return TableRow.objects.filter(here, pk=table_id, kind__in=AMONG_FRIENDS).exists()


def is_hidden_from(table: TableRow, guest_id: str) -> bool:
    return table.members_only and not is_member(table.pk, guest_id)


def check_may_replay(hand: HandRow, guest_id: str) -> None:
    """A replay opens for whoever is sent it, but someone who was put out keeps only their own."""
    bans = Ban.objects.filter(table=hand.table_id, guest=guest_id)
    is_put_out = is_hidden_from(hand.table, guest_id) and bans.exists()
    if is_put_out and not hand.participants.filter(guest=guest_id).exists():
        raise PutOut


def handle_of(table: Table, guest_id: str) -> str:
    """How the host's button names a member."""
    return handle_at(table.slug, guest_id)


def check_host(table: Table, guest_id: str) -> None:
    """Whoever stands in for an absent host has no say in who belongs to the room."""
    if not table.policy.friends or guest_id != table.host_id or not table.member(guest_id):
        raise Forbidden(_("Only the host of a private table can do that."))
    check_open(table)


def who_may_vouch(table: Table, stays: Presence, former: str = "") -> list[str]:
    """Who may say that a newcomer is the `former` member, with the first to be asked first.

    It is the host. But hosts lose their phones too, so those who are seated may do it for the
    host's own seat, and whenever the host has no seat and is away.
    """
    host, now = table.member(table.host_id or ""), timezone.now()
    is_gone = host is None or not (isinstance(host, Player) or is_here(host, stays, now))
    seated = sorted(table.people, key=lambda player: not is_here(player, stays, now))
    able = (*seated, host) if is_gone or former == table.host_id else (host,)
    return [each.guest_id for each in able if each and each.guest_id and each.guest_id != former]


@service()
def ban(*, table: Table, guest_id: str, handle: str) -> None:
    """Put a member out, along with what they have said. Safe to repeat."""
    check_host(table, guest_id)
    others = (each for each in table.member_names() if each != guest_id)
    unwanted = next((each for each in others if handle_of(table, each) == handle), None)
    if unwanted is None:
        return
    if Seat.objects.filter(table=table.id, heir=unwanted).update(heir=None):
        table = read(table, pk=table.id)
    if player := table.player_for(unwanted):
        _unseat(table, player)
    else:
        seats.note(table, Happening.PUT_OUT, table.member(unwanted))
    Watcher.objects.filter(table=table.id, guest=unwanted).delete()
    Line.objects.filter(table=table.id, guest=unwanted).delete()
    Ban.objects.update_or_create(
        table_id=table.id, guest_id=unwanted, defaults={"may_return": False}
    )
    update(table, members_only=True)


def _unseat(table: Table, player: Player) -> None:
    """Three or four finish their hand with a stand-in. Between two it ends with no result."""
    if table.hand and not table.hand.ending:
        if table.rules.players > 2:
            if not table.hand.stand_ins[player.position]:
                leaving.set_stand_in(table, table.hand, player, StandIn.AWAY)
            # The seat is then nobody's, like a forgotten guest's, so the others keep their score.
            Seat.objects.filter(pk=player.seat_id).update(guest=None, put_out=player.guest_id)
            participant(table.hand, player.position).update(guest=None)
            seats.note(table, Happening.PUT_OUT, player)
            return
        table = lifecycle.end_hand(table, Ending.ABANDONED)
    if table.player_for(player.identity):
        seats.remove(lifecycle.wait_for_players(table), Happening.PUT_OUT, player)
    else:  # the seat has just passed to its heir
        seats.note(table, Happening.PUT_OUT, player)


@service()
def lift_all(*, table: Table, guest_id: str) -> Table:
    """Record that the room has a new link. Whoever is given that one is welcome."""
    check_host(table, guest_id)
    Ban.objects.filter(table=table.id).update(may_return=True)
    return seats.note(table, Happening.NEW_LINK, None)
