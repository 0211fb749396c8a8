"""The computer's turn: a repeatable step that any socket or page load may trigger."""

import asyncio
import random

from django.conf import settings
from django.utils import timezone

from games.bots import choose_move
from games.conquian import Act, Move, Phase, View
from games.practice import lesson
from games.refusals import Refusal
from games.runtime import timer
from games.runtime.database import query, write
from games.tables.play import play
from games.tables.reading import load
from games.tables.snapshot import Snapshot

BRISK = 0.6  # of the pause, for a card that only goes on round a table of three or four


def is_to_move(table: Snapshot) -> bool:
    return bool(table.level_to_move)


def pause_left(table: Snapshot) -> float:
    """The pause runs from the last move, so that thinking time tells nothing of the hand."""
    return _pause(table) - (timezone.now() - table.active_at).total_seconds()


def _pause(table: Snapshot) -> float:
    if table.deal is None:
        return 0
    state, stand_ins = table.deal.state, table.deal.stand_ins
    # Where a stand-in comes uncalled, its owner may be watching, and about to take the cards back.
    is_followed = table.policy.waits_for_nobody or not all(
        stand_ins[p.position] for p in table.people
    )
    if state.phase is Phase.CAMBIO or not is_followed:
        return 0
    is_going_round = state.rules.players > 2 and state.history[-1].act in (Act.PASS, Act.ALLOW)
    return float(settings.COMPUTER_PAUSE) * (BRISK if is_going_round else 1)


async def take_turn(table: Snapshot, *, pause: bool) -> Snapshot:
    """Make one move for the computer, unless someone else's trigger has already made it."""
    assert table.deal
    state = table.deal.state
    if table.policy.scripted:
        move = lesson.STEPS[state.moves_played].move
    else:
        move = await decide(table.level_to_move, state.view(state.mover), table.deal.seed)
    if pause:
        await timer.sleep(min(pause_left(table), settings.COMPUTER_PAUSE))
    try:
        turn = table.deal.turn
        return await write(table.id, play, table=table, guest_id=None, turn=turn, move=move)
    except Refusal:
        return await query(load, table, pk=table.id)


async def decide(level: str, view: View, seed: str | None = None) -> Move:
    """The level's move. It thinks on a thread, so that a long thought holds up no other table."""
    legal = view.legal_moves()
    if len(legal) == 1:
        return legal[0]
    move = await asyncio.to_thread(choose_move, level, view, random.Random(seed))
    return legal[legal.index(move)]
