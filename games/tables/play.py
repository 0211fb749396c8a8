"""Moves: made in turn, or chosen ahead of it."""

from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from games.conquian import Act, IllegalMove, Move, Phase, Rule
from games.refusals import Refusal, Stale

from . import lesson, lifecycle
from .hand import Hand, Turn
from .service import append_move, at_turn, in_play, participant, seated, service, update
from .table import Table


@service(restarts_clock=True)
def play(*, table: Table, guest_id: str | None, turn: Turn, move: Move) -> Table:
    """Make a guest's move, or with no guest the computer's."""
    position = None if guest_id is None else _own_position(table, guest_id, turn, move)
    hand = at_turn(table, turn)
    if position != (None if table.level_to_move else hand.to_move):
        raise Refusal(_("It is not your move."))
    return _advance(table, hand, move)


@service()
def plan(*, table: Table, guest_id: str, turn: Turn, move: Move | None) -> Table:
    """Choose a gift for the cambio or pass a card that is on its way; with no move, take that back.

    Other people's moves do not make this stale, so long as the card is the same. If the player's
    turn has come meanwhile, the move is simply made.
    """
    position = _own_position(table, guest_id, turn, move)
    hand = in_play(table, turn.hand)
    if not hand.has_same_card_as(turn):
        raise Stale
    if move and hand.to_move == position and hand.state.phase is not Phase.REFUSED:
        table = _advance(table, hand, move)
        # In a cambio everyone has the same time to choose, so a gift starts nobody's clock again.
        is_cambio = table.hand and table.hand.state.phase is Phase.CAMBIO
        return table if is_cambio else update(table, active_at=timezone.now())
    _check_plan(hand, hand.player_at(position), move)
    participant(hand, position).update(plan=str(move or ""))
    plans = tuple(move if n == position else plan for n, plan in enumerate(hand.plans))
    table = replace(table, hand=replace(hand, plans=plans))
    if hand.state.phase is Phase.CAMBIO:
        return table
    # A new revision would tell the others that this player has passed.
    return update(table, revision=table.revision - 1, secret_changes=table.secret_changes + 1)


def note_hint(hand: Hand, position: int) -> None:
    """Record that a player has had a hint. No page shows that, so the table does not change."""
    participant(hand, position).update(helped=True)


def _own_position(table: Table, guest_id: str, turn: Turn, move: Move | None) -> int:
    """The guest's position, if their cards are theirs to play and any script allows the move."""
    player, hand = seated(table, guest_id), in_play(table, turn.hand)
    if hand.stand_ins[player.position]:
        raise Refusal(_("The computer is playing your cards."))
    if table.policy.scripted:
        lesson.keep_to_script(table, player, turn, move)
    return player.position


def _check_plan(hand: Hand, player: int, move: Move | None) -> None:
    state = hand.state
    if state.phase is Phase.CAMBIO:
        if player < state.mover:
            raise Refusal(_("You have already chosen your card."))
        if move and move.act is not Act.GIVE:
            raise Refusal(_(Rule.GIVE_FIRST.value))
        if move and move.card not in state.hands[player]:
            raise Refusal(_(Rule.NOT_IN_HAND.value))
    elif player not in state.queue[1:] and (move or not hand.plans[hand.position_of(player)]):
        raise Stale
    elif move and move.act is not Act.PASS:
        raise Refusal(_("It is not your move."))


def _advance(table: Table, hand: Hand, move: Move | None) -> Table:
    """Make the move, and then each that was chosen ahead and whose turn comes."""
    try:
        while move:
            hand = append_move(hand, move)
            is_due = hand.to_move is not None and hand.state.phase is not Phase.REFUSED
            move = hand.plans[hand.position_of(hand.state.mover)] if is_due else None
    except IllegalMove as illegal:
        raise Refusal(_(illegal.rule.value)) from None
    table = replace(table, hand=hand)
    return lifecycle.end_hand(table, hand.ending, hand.winner) if hand.ending else table
