"""The host of a room puts someone out, who then sees no more of it.

They know its address, and could open that in any browser. So the room is hidden from then on from
all but its members. A new link lets in whoever is given it, and nothing else does.
"""

from hashlib import sha256

from django.utils.translation import gettext as _

from games.models import Ban, Ending, Happening, Line, Seat, StandIn, Watcher
from games.refusals import Forbidden

from . import leaving, lifecycle, notes, seats
from .hands import participant
from .service import check_open, service, update
from .snapshot import Player, Snapshot


class PutOut(Forbidden):
    def __init__(self) -> None:
        super().__init__(_("The host has put you out of this table."))


def handle_of(table: Snapshot, guest_id: str) -> str:
    """How the host's button names a member. It says nothing of them at any other table."""
    return sha256(f"{table.address} {guest_id}".encode()).hexdigest()[:12]


def check_not_banned(table: Snapshot, guest_id: str) -> None:
    """For someone who comes by the room's invitation."""
    bans = Ban.objects.filter(table=table.id, guest=guest_id, may_return=False)
    if table.is_hidden_from(guest_id) and bans.exists():
        raise PutOut


def check_may_look(table: Snapshot, guest_id: str) -> None:
    if not table.is_hidden_from(guest_id):
        return
    if Ban.objects.filter(table=table.id, guest=guest_id).exists():
        raise PutOut
    raise Forbidden(_("Only its members can see this table. To come in, ask for its invitation."))


def check_host(table: Snapshot, guest_id: str) -> None:
    """Whoever stands in for an absent host has no say in who belongs to the room."""
    if not table.policy.friends or guest_id != table.host_id or not table.member(guest_id):
        raise Forbidden(_("Only the host of a private table can do that."))
    check_open(table)


@service()
def ban(*, table: Snapshot, guest_id: str, handle: str) -> None:
    """Put a member out, along with what they have said. Safe to repeat."""
    check_host(table, guest_id)
    others = (each for each in table.member_names() if each != guest_id)
    unwanted = next((each for each in others if handle_of(table, each) == handle), None)
    if unwanted is None:
        return
    if player := table.player_for(unwanted):
        _unseat(table, player)
    else:
        notes.add(table, Happening.PUT_OUT, table.member(unwanted))
    Watcher.objects.filter(table=table.id, guest=unwanted).delete()
    Line.objects.filter(table=table.id, guest=unwanted).delete()
    Ban.objects.update_or_create(
        table_id=table.id, guest_id=unwanted, defaults={"may_return": False}
    )
    update(table, members_only=True)


def _unseat(table: Snapshot, player: Player) -> None:
    """Three or four finish their hand with a stand-in. Between two it ends with no result."""
    if table.deal and not table.deal.ending:
        if table.rules.players > 2:
            if not table.deal.stand_ins[player.position]:
                leaving.set_stand_in(table, table.deal, player, StandIn.AWAY)
            # The seat is then nobody's, like a forgotten guest's, so the others keep their score.
            Seat.objects.filter(pk=player.seat_id).update(guest=None)
            participant(table.deal, player.position).update(guest=None)
            notes.add(table, Happening.PUT_OUT, player)
            return
        table = lifecycle.end_hand(table, Ending.ABANDONED)
    seats.remove(lifecycle.wait_for_players(table), Happening.PUT_OUT, player)


@service()
def lift_all(*, table: Snapshot, guest_id: str) -> Snapshot:
    """Record that the room has a new link. Whoever is given that one is welcome."""
    check_host(table, guest_id)
    Ban.objects.filter(table=table.id).update(may_return=True)
    return notes.add(table, Happening.NEW_LINK, None)
