"""The computer's turn: a repeatable step that any socket or page load may trigger."""

import asyncio
import logging
import random
from collections.abc import Sized
from datetime import timedelta
from functools import lru_cache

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

logger = logging.getLogger(__name__)

BRISK = 0.6  # of the pause, for a card that only goes on round a table of three or four
STALLED = timedelta(seconds=3)  # an open page would have had the move made by then

_thinking: set[int] = set()  # the ids of tables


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


def play_on(table: Table, while_open: Sized = ()) -> None:
    """Begin to make the computer's moves, unless this process is already making them.

    It goes on while there are pages in `while_open`, or with none if the table waits for nobody.
    After a fault, the next beat or sweep starts it again.
    """

    async def make_moves(table: Table) -> None:
        try:
            while is_to_move(table) and (len(while_open) or table.policy.waits_for_nobody):
                table = await take_turn(table, pause=True)
        except (DatabaseFault, TableRow.DoesNotExist):
            pass
        except Exception:
            logger.exception("The computer failed to move")
        finally:
            _thinking.discard(table.id)

    if table.id not in _thinking and is_to_move(table):
        _thinking.add(table.id)
        background.spawn(make_moves(table))


def stalled_tables() -> list[Table]:
    """The quiet tables that wait for nobody, at which the computer holds some cards."""
    in_hand = Participant.objects.filter(hand__table=OuterRef("pk"), hand__ending="")
    quiet = TableRow.objects.filter(
        Exists(in_hand.exclude(Q(level="", stand_in=""))),
        stage=Stage.PLAYING,
        kind__in=WAITING_FOR_NOBODY,
        active_at__lt=timezone.now() - STALLED,
    )
    return [_load_once(*each) for each in quiet.values_list("slug", "revision")]


@lru_cache(maxsize=128)  # a person may think for a minute, and the sweep comes twice a second
def _load_once(slug: str, _revision: int) -> Table:
    return load(slug=slug)
