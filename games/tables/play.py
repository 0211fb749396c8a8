"""Moves: made in turn, or chosen ahead of it."""

from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from games.conquian import Act, IllegalMove, Move, Phase, Rule
from games.refusals import Refusal, Stale

from . import events, lifecycle
from .deal import Deal, Turn
from .hands import append_move, participant
from .service import at_turn, in_play, seated, service, update
from .snapshot import Snapshot


@service(restarts_clock=True)
def play(*, table: Snapshot, guest_id: str | None, turn: Turn, move: Move) -> Snapshot:
    """Make a guest's move, or with no guest the computer's."""
    position = None if guest_id is None else _own_position(table, guest_id, turn, move)
    deal = at_turn(table, turn)
    if position != (None if table.level_to_move else deal.to_move):
        raise Refusal(_("It is not your move."))
    return _advance(table, deal, move)


@service()
def plan(*, table: Snapshot, guest_id: str, turn: Turn, move: Move | None) -> Snapshot:
    """Choose a gift for the cambio or pass a card that is on its way; with no move, take that back.

    Other people's moves do not make this stale, so long as the card is the same. If the player's
    turn has come meanwhile, the move is simply made.
    """
    position = _own_position(table, guest_id, turn, move)
    deal = in_play(table, turn.hand)
    if not deal.has_same_card_as(turn):
        raise Stale
    if move and deal.to_move == position and deal.state.phase is not Phase.REFUSED:
        table = _advance(table, deal, move)
        # In a cambio everyone has the same time to choose, so a gift starts nobody's clock again.
        is_cambio = table.deal and table.deal.state.phase is Phase.CAMBIO
        return table if is_cambio else update(table, active_at=timezone.now())
    _check_plan(deal, deal.player_at(position), move)
    participant(deal, position).update(plan=str(move or ""))
    plans = tuple(move if n == position else plan for n, plan in enumerate(deal.plans))
    table = replace(table, deal=replace(deal, plans=plans))
    if deal.state.phase is Phase.CAMBIO:
        return table
    # A new revision would tell the others that this player has passed.
    return update(table, revision=table.revision - 1, secret_changes=table.secret_changes + 1)


def note_hint(deal: Deal, position: int) -> None:
    """Record that a player has had a hint. No page shows that, so the table does not change."""
    participant(deal, position).update(helped=True)


def _own_position(table: Snapshot, guest_id: str, turn: Turn, move: Move | None) -> int:
    """The guest's position, if their cards are theirs to play and no listener refuses the move."""
    player, deal = seated(table, guest_id), in_play(table, turn.hand)
    if deal.stand_ins[player.position]:
        raise Refusal(_("The computer is playing your cards."))
    events.move_proposed.send(table.kind, table=table, player=player, turn=turn, move=move)
    return player.position


def _check_plan(deal: Deal, player: int, move: Move | None) -> None:
    state = deal.state
    if state.phase is Phase.CAMBIO:
        if player < state.mover:
            raise Refusal(_("You have already chosen your card."))
        if move and move.act is not Act.GIVE:
            raise Refusal(_(Rule.GIVE_FIRST.value))
        if move and move.card not in state.hands[player]:
            raise Refusal(_(Rule.NOT_IN_HAND.value))
    elif player not in state.queue[1:] and (move or not deal.plans[deal.position_of(player)]):
        raise Stale
    elif move and move.act is not Act.PASS:
        raise Refusal(_("It is not your move."))


def _advance(table: Snapshot, deal: Deal, move: Move | None) -> Snapshot:
    """Make the move, and then each that was chosen ahead and whose turn comes."""
    try:
        while move:
            deal = append_move(deal, move)
            is_due = deal.to_move is not None and deal.state.phase is not Phase.REFUSED
            move = deal.plans[deal.position_of(deal.state.mover)] if is_due else None
    except IllegalMove as illegal:
        raise Refusal(_(illegal.rule.value)) from None
    table = replace(table, deal=deal)
    return lifecycle.end_hand(table, deal.ending, deal.winner) if deal.ending else table
