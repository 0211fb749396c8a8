"""Going on from one hand to the next."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Happening, Seat, StandIn, Status
from games.refusals import Refusal, Stale

from . import lifecycle, notes, presence, seats
from .clock import AWAY
from .deal import Turn
from .presence import Attention, Presence, is_here
from .reading import read
from .service import seated, service
from .snapshot import STAND_IN_LEVEL, Player, Snapshot


def unready(table: Snapshot, stays: Presence, now: datetime) -> list[Player]:
    """Whom the next hand waits for. A stranger's yes counts only while they are looking."""

    def is_ready(player: Player) -> bool:
        counts = not table.policy.strangers or is_here(player, stays, now)
        return bool(player.level) or (player.wants_rematch and counts)

    return [player for player in table.players if not is_ready(player)]


def is_late(table: Snapshot, player: Player, stays: Presence, now: datetime) -> bool:
    """Whether the others may choose to deal without this player."""
    if not table.has_stand_ins or table.policy.deals_after:
        return False
    where = presence.attention(player, stays, now)
    if where is Attention.LOOKING:
        return now >= table.active_at + AWAY
    if where is Attention.GONE or not table.policy.strangers:
        return True
    # A stranger would lose their seat for good, and so first has the time of a call to come back.
    return now >= max(table.called_at or now, stays[player.position].until) + table.policy.call


def is_still_away(table: Snapshot, player: Player, stays: Presence) -> bool:
    """Whether the others have already chosen to play on without them, and need not be asked."""
    assert table.deal
    if player.is_forgotten:
        return table.has_stand_ins
    has_looked = stays[player.position].until > table.active_at  # since the hand ended
    return table.deal.stand_ins[player.position] is StandIn.AWAY and not has_looked


@service()
def rematch(*, table: Snapshot, guest_id: str, turn: Turn) -> Snapshot:
    """Say yes to another hand; the last yes deals it. Safe to repeat."""
    player = seated(table, guest_id)
    if _is_dealt(table, turn):
        return table
    stays, now = presence.of_players(table.id), timezone.now()
    others = [other for other in unready(table, stays, now) if other != player]
    if all(is_still_away(table, other, stays) for other in others):
        return _deal_without(table, others)
    return lifecycle.answer_next_hand(table, player, yes=True)


@service()
def withdraw(*, table: Snapshot, guest_id: str, turn: Turn) -> Snapshot:
    """Take back a yes to the next hand."""
    if table.deal and table.deal.number != turn.hand:
        raise Refusal(_("The next hand has already been dealt."))
    return lifecycle.answer_next_hand(table, seated(table, guest_id), yes=False)


@service()
def deal_without_them(*, table: Snapshot, guest_id: str, turn: Turn) -> Snapshot:
    """Stop waiting for those who are not ready."""
    player = seated(table, guest_id)
    if _is_dealt(table, turn):
        return table
    stays, now = presence.at(table.id), timezone.now()
    others = [other for other in unready(table, stays, now) if other != player]
    if not all(is_late(table, other, stays, now) for other in others):
        raise Refusal(_("The others are still here. Give them a minute."))
    return _deal_without(table, others)


def _deal_without(table: Snapshot, absent: list[Player]) -> Snapshot:
    """A friend keeps their seat, with a stand-in. A stranger's goes to the computer for good."""
    seat_ids = [player.seat_id for player in absent]
    if not (absent and table.policy.strangers):
        return lifecycle.deal(table, away=seat_ids)
    Seat.objects.filter(pk__in=seat_ids).update(guest=None, level=STAND_IN_LEVEL)
    dealt = lifecycle.deal(seats.replace_departed_host(read(table, pk=table.id)))
    return notes.add(dealt, Happening.REPLACED, *absent)


def _is_dealt(table: Snapshot, turn: Turn) -> bool:
    """Whether the hand after that turn's has begun. Raises Refusal if it cannot."""
    if table.status == Status.CLOSED or not table.policy.next_hand:
        raise Refusal(_("This table has closed."))
    if table.deal and table.deal.number > turn.hand:
        return True
    if table.deal and table.status == Status.WAITING:
        raise Stale
    if table.status != Status.OVER:
        raise Refusal(_("Finish this hand first."))
    return False
