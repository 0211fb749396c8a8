"""Going on from one hand to the next."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from games.refusals import Refusal, Stale

from . import lifecycle, presence, seats
from .clock import AWAY
from .hand import Turn
from .joining import check_not_playing_strangers
from .models import WAITING, Happening, Seat, Stage, StandIn
from .presence import Attention, Presence, is_here
from .reading import read
from .service import seated, service
from .table import STAND_IN_LEVEL, Player, Table


def unready(table: Table, stays: Presence, now: datetime) -> list[Player]:
    """Whom the next hand waits for. A stranger's yes counts only while they are looking."""

    def is_ready(player: Player) -> bool:
        counts = not table.policy.strangers or is_here(player, stays, now)
        return bool(player.level) or (player.wants_rematch and counts)

    return [player for player in table.players if not is_ready(player)]


def is_late(table: Table, player: Player, stays: Presence, now: datetime) -> bool:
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


def is_still_away(table: Table, player: Player, stays: Presence) -> bool:
    """Whether the others have already chosen to play on without them, and need not be asked."""
    assert table.hand
    if player.is_forgotten:
        return table.has_stand_ins
    has_looked = stays[player.position].until > table.active_at  # since the hand ended
    return table.hand.stand_ins[player.position] is StandIn.AWAY and not has_looked


@service()
def rematch(*, table: Table, guest_id: str, turn: Turn) -> Table:
    """Say yes to another hand; the last yes deals it. Safe to repeat."""
    player = seated(table, guest_id)
    if _is_dealt(table, guest_id, turn):
        return table
    stays, now = presence.at(table), timezone.now()
    others = [other for other in unready(table, stays, now) if other != player]
    if all(is_still_away(table, other, stays) for other in others):
        return _deal_without(table, others)
    return lifecycle.answer_next_hand(table, player, yes=True)


@service()
def withdraw(*, table: Table, guest_id: str, turn: Turn) -> Table:
    """Take back a yes to the next hand."""
    if table.hand and table.hand.number != turn.hand:
        raise Refusal(_("The next hand has already been dealt."))
    return lifecycle.answer_next_hand(table, seated(table, guest_id), yes=False)


@service()
def deal_without_them(*, table: Table, guest_id: str, turn: Turn) -> Table:
    """Stop waiting for those who are not ready."""
    player = seated(table, guest_id)
    if _is_dealt(table, guest_id, turn):
        return table
    stays, now = presence.at(table), timezone.now()
    others = [other for other in unready(table, stays, now) if other != player]
    if not all(is_late(table, other, stays, now) for other in others):
        raise Refusal(_("The others are still here. Give them a minute."))
    return _deal_without(table, others)


def _deal_without(table: Table, absent: list[Player]) -> Table:
    """A friend keeps their seat, with a stand-in. A stranger's goes to the computer for good."""
    seat_ids = [player.seat_id for player in absent]
    if not (absent and table.policy.strangers):
        return lifecycle.deal(table, away=seat_ids)
    Seat.objects.filter(pk__in=seat_ids).update(guest=None, level=STAND_IN_LEVEL)
    dealt = lifecycle.deal(seats.replace_departed_host(read(table, pk=table.id)))
    return seats.note(dealt, Happening.REPLACED, *absent)


def _is_dealt(table: Table, guest_id: str, turn: Turn) -> bool:
    """Whether the hand after that turn's has begun. Raises Refusal if it cannot."""
    if table.stage == Stage.CLOSED or not table.policy.next_hand:
        raise Refusal(_("This table has closed."))
    if table.hand and table.hand.number > turn.hand:
        return True
    if table.hand and table.stage in WAITING:
        raise Stale
    if table.stage != Stage.BETWEEN_HANDS:
        raise Refusal(_("Finish this hand first."))
    if table.policy.strangers:
        check_not_playing_strangers(guest_id)
    return False
