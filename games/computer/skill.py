"""Each person's skill in each finished hand: the expected score that they gave up."""

import asyncio
import random
from concurrent.futures import BrokenExecutor, Executor

from django.db import Error as DatabaseFault

from games.bots.skill import Mark, mark_hand
from games.conquian import Move, State
from games.runtime import timer
from games.runtime.database import query
from games.runtime.processes import Load, helper_process
from games.tables.hand import Hand
from games.tables.models import Ending, Participant
from games.tables.reading import moves_of

HELPER_KEPT_SECONDS = 60  # after its last review
FLAT_OUT = 0.85  # of a core; past this the server has players waiting, and reviews only trickle
TRICKLE_SECONDS = 2
CHOSEN_AMONG = 16  # of the newest hands, so that several servers seldom review the same one


def counts(row: Participant) -> bool:
    """Whether the hand counts for skill: a person played a fair deck to its end, with no help.

    A hand that ended early does not count, because giving up would spare a player its later
    choices.
    """
    is_played_out = row.hand.ending in (Ending.WON, Ending.DRAWN)
    return is_played_out and not (row.level or row.helped or row.hand.stacked)


def skill_of(row: Participant) -> float | None:
    """Return `row.skill`, computing and storing it if need be. None if the hand does not count."""
    if row.reviewed or not row.hand.ending:
        return row.skill
    try:
        marks = {each: mark_hand(*played) for each, played in _as_played([row]).items()}
    except DatabaseFault:
        raise
    except Exception:
        _store([row], {})  # or an unreadable hand would fail its owner's page again and again
        raise
    _store([row], marks)
    return row.skill


def _as_played(rows: list[Participant]) -> dict[Participant, tuple[State, list[Move], int]]:
    """For those of one hand's people who count: the deal, the moves, and their engine's number."""
    if not (rows := [row for row in rows if counts(row)]):
        return {}
    dealt, moves = Hand.of(rows[0].hand), moves_of(rows[0].hand)
    return {row: (dealt.state, moves, dealt.player_at(row.position)) for row in rows}


def _store(rows: list[Participant], marks: dict[Participant, Mark]) -> None:
    for row in rows:
        row.reviewed = True
        if row in marks:
            row.skill, row.worst_loss, row.worst_move = marks[row]
        # This avoids `save`, which fails if the table has been deleted meanwhile.
        Participant.objects.filter(pk=row.pk).update(
            reviewed=True, skill=row.skill, worst_loss=row.worst_loss, worst_move=row.worst_move
        )


def _next_to_review() -> list[Participant]:
    """The unreviewed people of one of the newest finished hands."""
    waiting = Participant.objects.filter(reviewed=False, level="").exclude(hand__ending="")
    newest = list(waiting.order_by("-pk").values_list("hand", flat=True)[:CHOSEN_AMONG])
    return list(waiting.filter(hand=random.choice(newest)).select_related("hand")) if newest else []


async def review_next(helper: Executor) -> int:
    """Review one hand, if any is waiting, and return for how many people."""
    if not (rows := await query(_next_to_review)):
        return 0
    try:
        played = await query(_as_played, rows)
        work = (asyncio.wrap_future(helper.submit(mark_hand, *each)) for each in played.values())
        marks = dict(zip(played, await asyncio.gather(*work), strict=True))
    except (BrokenExecutor, DatabaseFault):
        raise  # no fault of the hand's, so it is tried again
    except Exception:
        await query(_store, rows, {})  # or an unreadable hand would be tried for ever
        raise
    await query(_store, rows, marks)
    return len(rows)


async def review_hands() -> None:
    """Review finished hands in a helper process, which lasts while there are any.

    A review holds the GIL for as long as many moves take, so in this process it would delay play.
    """
    if not await query(_next_to_review):
        return
    load, worked_at = Load(), timer.monotonic()
    with helper_process() as helper:
        while timer.monotonic() - worked_at < HELPER_KEPT_SECONDS:
            if reviewed := await review_next(helper):
                worked_at = timer.monotonic()
                await load.wait_until_under(FLAT_OUT, most_seconds=reviewed * TRICKLE_SECONDS)
            else:
                await timer.sleep(0.5)  # any longer, and they would come in bursts
