"""A player who gives up, runs out of time or steps away, and the computer that stands in."""

from contextlib import suppress

from django.utils import timezone
from django.utils.translation import gettext as _

from games.conquian import Act
from games.models import Ending, Result, Seat, StandIn
from games.refusals import Refusal

from . import clock, presence
from .deal import Deal, Turn
from .hands import end_hand, participant
from .service import at_turn, in_play, seated, service, update
from .snapshot import Snapshot


@service()
def resign(*, table: Snapshot, guest_id: str, turn: Turn) -> None:
    position = seated(table, guest_id).position
    put_out(table, in_play(table, turn.hand), position, Ending.RESIGNED)


@service()
def claim(*, table: Snapshot, guest_id: str, turn: Turn) -> None:
    """Put out a player who has run out of time."""
    deal = _overdue(table, guest_id, turn)
    if claim_gives_result(deal):
        put_out(table, deal, deal.position_of(deal.state.mover), Ending.CLAIMED)
    else:
        end_hand(table, deal, Ending.ABANDONED, None)


def claim_gives_result(deal: Deal) -> bool:
    """Between two, a no-show is nobody's loss."""
    acts = {event.act for event in deal.state.history if event.player == deal.state.mover}
    return deal.state.rules.players > 2 or bool(acts - {Act.TURN})


@service()
def keep_waiting(*, table: Snapshot, guest_id: str, turn: Turn) -> None:
    """Give a player who has run out of time a new clock."""
    _overdue(table, guest_id, turn)
    update(table, active_at=timezone.now())


@service()
def call_stand_in(*, table: Snapshot, guest_id: str, turn: Turn) -> None:
    """Among friends nobody is put out: the computer plays for them until they return."""
    caller, deal = seated(table, guest_id), at_turn(table, turn)
    if caller == table.mover or not clock.is_missed(table, presence.at(table.id), timezone.now()):
        raise Refusal(_("That player has not been away long enough."))
    _stand_in(table, deal, deal.position_of(deal.state.mover), StandIn.AWAY)


@service()
def come_back(*, table: Snapshot, guest_id: str, turn: Turn) -> None:
    """Take one's cards back from a stand-in. Safe to repeat."""
    position, deal = seated(table, guest_id).position, in_play(table, turn.hand)
    if deal.stand_ins[position] is StandIn.OUT:
        raise Refusal(_("You are out of this hand. You can play the next."))
    if deal.stand_ins[position]:
        participant(deal, position).update(stand_in="")
        if deal.to_move == position:
            update(table, active_at=timezone.now())


def note_return(*, table: Snapshot, guest_id: str) -> Snapshot:
    """What a player's return changes. Call it before recording that they are present."""
    player, deal = table.player_for(guest_id), table.deal
    if player is None or deal is None:
        return table
    if not deal.ending and deal.stand_ins[player.position] is StandIn.AWAY:
        with suppress(Refusal):  # the hand has just ended
            return come_back(table=table, guest_id=guest_id, turn=deal.turn)
    if player.wants_rematch and player in clock.unready(
        table, presence.at(table.id), timezone.now()
    ):
        with suppress(Refusal):  # the seat has just gone
            return withdraw(table=table, guest_id=guest_id, turn=deal.turn)
    return table


@service()
def withdraw(*, table: Snapshot, guest_id: str, turn: Turn) -> None:
    """Take back a yes to the next hand."""
    player = seated(table, guest_id)
    if table.deal and table.deal.number != turn.hand:
        raise Refusal(_("The next hand has already been dealt."))
    Seat.objects.filter(pk=player.seat_id).update(wants_rematch=False)


def put_out(table: Snapshot, deal: Deal, position: int, ending: Ending) -> None:
    """A loss for that player. Between two it ends the hand; three or four play on."""
    if table.rules.players == 2:
        end_hand(table, deal, ending, table.rules.after(position))
    else:
        _stand_in(table, deal, position, StandIn.OUT)
        still_in = participant(deal, position).filter(out_at=None)
        still_in.update(result=Result.LOST, out_by=ending, out_at=deal.turn.number)


def _stand_in(table: Snapshot, deal: Deal, position: int, why: StandIn) -> None:
    participant(deal, position).update(stand_in=why, helped=True, plan="")
    if deal.to_move == position:
        update(table, active_at=timezone.now())


def _overdue(table: Snapshot, guest_id: str, turn: Turn) -> Deal:
    player, deal = seated(table, guest_id), at_turn(table, turn)
    if not clock.may_claim(table, player, presence.at(table.id), timezone.now()):
        raise Refusal(_("The other player has not run out of time."))
    return deal
