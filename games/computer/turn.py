"""The computer's turn: a repeatable step that any socket or page load may trigger."""

import asyncio
import random
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import Error as DatabaseFault
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.bots import choose_move
from games.conquian import Act, Move, Phase, View
from games.policies import WAITING_FOR_NOBODY
from games.refusals import Refusal
from games.runtime import background, timer
from games.runtime.database import query, write
from games.tables import lesson
from games.tables.models import Participant, Stage, TableRow
from games.tables.play import play
from games.tables.reading import load
from games.tables.table import Table

BRISK = 0.6  # of the pause, for a card that only goes on round a table of three or four
ROUND_SECONDS = 1
STALLED = timedelta(seconds=3)  # an open page would have had the move made by then

_tried: dict[int, int] = {}  # by table, a revision that need not be read again


def is_to_move(table: Table) -> bool:
    return bool(table.level_to_move)


def pause_left(table: Table) -> float:
    """The pause runs from the last move, so that thinking time tells nothing of the hand."""
    return _pause(table) - (timezone.now() - table.active_at).total_seconds()


def _pause(table: Table) -> float:
    if table.hand is None:
        return 0
    state, stand_ins = table.hand.state, table.hand.stand_ins
    # Where a stand-in comes uncalled, its owner may be watching, and about to take the cards back.
    is_followed = table.policy.waits_for_nobody or not all(
        stand_ins[p.position] for p in table.people
    )
    if state.phase is Phase.CAMBIO or not is_followed:
        return 0
    is_going_round = state.rules.players > 2 and state.history[-1].act in (Act.PASS, Act.ALLOW)
    return float(settings.COMPUTER_PAUSE) * (BRISK if is_going_round else 1)


async def take_turn(table: Table, *, pause: bool) -> Table:
    """Make one move for the computer, unless someone else's trigger has already made it."""
    assert table.hand
    state = table.hand.state
    if table.policy.scripted:
        move = lesson.STEPS[state.moves_played].move
    else:
        move = await decide(table.level_to_move, state.view(state.mover), table.hand.seed)
    if pause:
        await timer.sleep(min(pause_left(table), settings.COMPUTER_PAUSE))
    try:
        turn = table.hand.turn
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


async def keep_playing() -> None:
    await timer.sleep(ROUND_SECONDS)
    with suppress(DatabaseFault):
        stalled = await query(_stalled)
        for table_id, _revision in stalled.items() - _tried.items():
            background.spawn(_play_unattended(table_id))
        _tried.clear()
        _tried.update(stalled)


def _stalled() -> dict[int, int]:
    """The revision of each quiet table at which the computer holds some cards."""
    in_hand = Participant.objects.filter(hand__table=OuterRef("pk"), hand__ending="")
    tables = TableRow.objects.filter(
        Exists(in_hand.exclude(Q(level="", stand_in=""))),
        stage=Stage.PLAYING,
        kind__in=WAITING_FOR_NOBODY,
        active_at__lt=timezone.now() - STALLED,
    )
    return dict(tables.values_list("pk", "revision"))


async def _play_unattended(table_id: int) -> None:
    try:
        table = await query(load, pk=table_id)
        while is_to_move(table):
            table = await take_turn(table, pause=True)
    except Exception as fault:
        _tried.pop(table_id, None)  # so that the next round tries again
        if not isinstance(fault, DatabaseFault | TableRow.DoesNotExist):
            raise
