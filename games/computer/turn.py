"""The computer's turn: a repeatable step that any socket or page load may trigger."""

import asyncio
import logging
import random

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from games.bots import advise, choose_move
from games.conquian import Move, View
from games.models import Kind
from games.practice import lesson
from games.refusals import NotSeated, Refusal, TooMany
from games.runtime.database import query, write
from games.runtime.thinkers import Thinkers
from games.runtime.throttle import Throttle
from games.tables import services
from games.tables.snapshot import Snapshot, load
from games.text.advice import explain
from games.text.narration import describe_move

logger = logging.getLogger(__name__)

THINKING_SECONDS = 1.5
HINT_SECONDS = 5

_thinkers = Thinkers(2)
_hints = Throttle(burst=10, per_second=1)


def is_to_move(table: Snapshot) -> bool:
    return bool(table.mover and table.mover.level)


def pause_left(table: Snapshot) -> float:
    """The pause runs from the last move, so that thinking time tells nothing of the hand."""
    return settings.COMPUTER_PAUSE - (timezone.now() - table.active_at).total_seconds()


async def take_turn(table: Snapshot, *, pause: bool) -> Snapshot:
    """Make one move for the computer, unless someone else's trigger has already made it."""
    assert table.deal
    assert table.mover
    state = table.deal.state
    if table.kind == Kind.LESSON:
        move = lesson.STEPS[state.moves_played].move
    else:
        move = await decide(table.mover.level, state.view(state.mover))
    if pause:
        await asyncio.sleep(min(pause_left(table), settings.COMPUTER_PAUSE))
    try:
        return await write(
            table.id, services.play, table=table, guest_id=None, turn=table.deal.turn, move=move
        )
    except Refusal:
        return await query(load, pk=table.id)


async def decide(level: str, view: View) -> Move:
    """The level's move or, if its thinking fails or overruns, the quickest player's."""
    legal = view.legal_moves()
    if len(legal) == 1:
        return legal[0]
    try:
        rng = random.Random()
        move = await _thinkers.think(choose_move, level, view, rng, seconds=THINKING_SECONDS)
        return legal[legal.index(move)]
    except Exception as fault:
        # Only the fault's kind: its text might name a hidden card.
        logger.error("The %s computer failed to decide: %s", level, type(fault).__name__)
        return choose_move("easy", view, random.Random())


async def hint(table: Snapshot, guest_id: str) -> tuple[Move, str]:
    """What the hard player would do in this guest's place, and why."""
    player = table.player_for(guest_id)
    if player is None:
        raise NotSeated
    if table.kind != Kind.COMPUTER:
        raise Refusal(_("Hints are only for hands against the computer."))
    if table.deal is None or table.mover != player:
        raise Refusal(_("It is not your move."))
    if not _hints.allows(guest_id):
        raise TooMany(_("That is a lot of hints. Wait a moment."))
    view = table.deal.state.view(table.deal.state.mover)
    try:
        advice = await _thinkers.think(advise, view, seconds=HINT_SECONDS)
    except Exception as fault:
        logger.error("A hint failed: %s", type(fault).__name__)
        raise Refusal(_("No hint this time. Try again in a moment.")) from None
    return advice.move, f"{describe_move(advice.move, view)} {explain(advice.reason)}"
