"""From one hand to the next."""

from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Seat, Status
from games.refusals import Refusal, Stale

from . import clock, presence
from .deal import Turn
from .hands import deal_hand
from .reading import read
from .service import seated, service
from .snapshot import STAND_IN_LEVEL, Player, Snapshot


@service()
def rematch(*, table: Snapshot, guest_id: str, turn: Turn) -> Snapshot:
    """Say yes to another hand; the last yes deals it. Safe to repeat."""
    player = seated(table, guest_id)
    if _is_dealt(table, turn):
        return table
    stays, now = presence.read([table.id]).stays[table.id], timezone.now()
    unready = [other for other in clock.unready(table, stays, now) if other != player]
    if all(clock.has_left(table, other, stays, now) for other in unready):
        return _deal_without(table, unready)
    Seat.objects.filter(pk=player.seat_id).update(wants_rematch=True)
    players = (replace(p, wants_rematch=True) if p is player else p for p in table.players)
    return replace(table, players=tuple(players))


@service()
def deal_without_them(*, table: Snapshot, guest_id: str, turn: Turn) -> None:
    """Stop waiting for those who have not said yes."""
    player = seated(table, guest_id)
    if _is_dealt(table, turn):
        return
    stays, now = presence.at(table.id), timezone.now()
    unready = [other for other in clock.unready(table, stays, now) if other != player]
    if not all(clock.is_late(table, other, stays, now) for other in unready):
        raise Refusal(_("The others are still here. Give them a minute."))
    _deal_without(table, unready)


def _deal_without(table: Snapshot, absent: list[Player]) -> Snapshot:
    """A friend's seat is kept, with a stand-in. A stranger's goes to the computer for good."""
    if table.among_strangers and absent:
        seats = Seat.objects.filter(pk__in=[player.seat_id for player in absent])
        seats.update(guest=None, level=STAND_IN_LEVEL)
        return deal_hand(read(table, pk=table.id))
    return deal_hand(table, away=[player.position for player in absent])


def _is_dealt(table: Snapshot, turn: Turn) -> bool:
    """Whether the hand after that turn's has begun. Raises Refusal if it cannot."""
    if table.status == Status.CLOSED or (table.deal and table.deal.is_one_off):
        raise Refusal(_("This table has closed."))
    if table.deal and table.deal.number > turn.hand:
        return True
    if table.deal and table.status == Status.WAITING:
        raise Stale
    if table.status != Status.OVER:
        raise Refusal(_("Finish this hand first."))
    return False
