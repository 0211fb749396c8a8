"""A player who gives up, runs out of time or steps away during a hand."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.conquian import Act
from games.refusals import NotSeated, Refusal

from . import clock, lifecycle, presence, seats
from .hand import Hand, Turn
from .models import Ending, Happening, Result, StandIn
from .service import at_turn, in_play, participant, seated, service, update
from .table import Player, Table


@service()
def resign(*, table: Table, guest_id: str, turn: Turn) -> None:
    player = seated(table, guest_id)
    give_loss(table, in_play(table, turn.hand), player, Ending.RESIGNED)


@service()
def claim(*, table: Table, guest_id: str, turn: Turn) -> None:
    """Put out whoever has run out of time."""
    hand = _overdue(table, guest_id, turn)
    if not claim_gives_result(hand):
        lifecycle.end_hand(table, Ending.ABANDONED)
        return
    for player in table.awaited:
        give_loss(table, hand, player, Ending.CLAIMED)


def claim_gives_result(hand: Hand) -> bool:
    """Between two players, one who has not made a single move loses nothing by a claim."""
    acts = {event.act for event in hand.state.history if event.player == hand.state.mover}
    return hand.state.rules.players > 2 or bool(acts - {Act.TURN})


@service()
def keep_waiting(*, table: Table, guest_id: str, turn: Turn) -> Table:
    """Give whoever has run out of time a new clock."""
    _overdue(table, guest_id, turn)
    return update(table, active_at=timezone.now())


@service()
def call_stand_in(*, table: Table, guest_id: str, turn: Turn) -> None:
    """Have the computer play for every friend who is missed, until they look again."""
    caller, hand = seated(table, guest_id), at_turn(table, turn)
    missed = [p for p in clock.missed(table, presence.at(table), timezone.now()) if p != caller]
    if not missed:
        raise Refusal(_("That player has not been away long enough."))
    for player in missed:
        set_stand_in(table, hand, player, StandIn.AWAY)
    seats.note(table, Happening.STAND_IN_CAME, *missed)


@service()
def come_back(*, table: Table, guest_id: str, turn: Turn) -> None:
    """Take one's cards back from a stand-in. Safe to repeat."""
    player, hand = seated(table, guest_id), in_play(table, turn.hand)
    if hand.stand_ins[player.position] is StandIn.OUT:
        raise Refusal(_("You are out of this hand. You can play the next."))
    if hand.stand_ins[player.position]:
        set_stand_in(table, hand, player, "")
        seats.note(table, Happening.CAME_BACK, player)


@service()
def end_deserted_hand(*, table: Table, guest_id: str, turn: Turn) -> Table:
    """End a hand that its players have left, with no result, so that the room can be used."""
    if (member := table.member(guest_id)) is None:
        raise NotSeated
    in_play(table, turn.hand)
    is_deserted = clock.is_deserted(table, presence.at(table), timezone.now())
    if not is_deserted or isinstance(member, Player):
        raise Refusal(
            _("A hand can be ended only after ten minutes with no move, and with no player here.")
        )
    return seats.note(lifecycle.end_hand(table, Ending.ABANDONED), Happening.ENDED_HAND, member)


def give_loss(table: Table, hand: Hand, player: Player, ending: Ending) -> None:
    """Give a player a loss. Between two that ends the hand; three or four play on."""
    if table.rules.players == 2:
        lifecycle.end_hand(table, ending, table.rules.after(player.position))
    elif hand.stand_ins[player.position] is not StandIn.OUT:
        set_stand_in(table, hand, player, StandIn.OUT)
        row = participant(hand, player.position)
        row.update(result=Result.LOST, out_by=ending, out_at=hand.turn.number)
        how = Happening.RESIGNED if ending is Ending.RESIGNED else Happening.TIMED_OUT
        seats.note(table, how, player)


def set_stand_in(table: Table, hand: Hand, player: Player, why: str) -> None:
    """Give a player's cards to a stand-in, or with no reason give them back."""
    participant(hand, player.position).update(stand_in=why, helped=True, plan="")
    if hand.to_move == player.position:
        update(table, active_at=timezone.now())


def _overdue(table: Table, guest_id: str, turn: Turn) -> Hand:
    player, hand = seated(table, guest_id), at_turn(table, turn)
    if not clock.may_claim(table, player, presence.at(table), timezone.now()):
        raise Refusal(_("The other player has not run out of time."))
    return hand
