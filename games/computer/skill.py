"""Each person's skill in each finished hand: the expected score that they gave up."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor

from asgiref.sync import ThreadSensitiveContext
from channels.db import database_sync_to_async
from django.db import Error as DatabaseFault
from django.db.models import QuerySet

from games.bots import Grade
from games.bots.skill import HandReview, review_hand
from games.conquian import Move, State
from games.models import Ending, Participant
from games.runtime.database import query
from games.runtime.processes import Load, helper_process
from games.tables.deal import Deal
from games.tables.reading import moves_of

IDLE_SECONDS = 10
HELPER_KEPT_SECONDS = 60  # after its last review
FLAT_OUT = 0.85  # of a core; past this the server has players waiting, and reviews only trickle
CHOSEN_AMONG = 16  # of the newest hands, so that several servers seldom review the same one

Reviewer = Callable[[State, Sequence[Move], int], HandReview]


def counts(row: Participant) -> bool:
    """Whether the hand counts for skill: a person played a fair deck to its end, with no help.

    A hand that ended early does not count, because giving up would spare a player its later
    choices.
    """
    is_played_out = row.hand.ending in (Ending.WON, Ending.DRAWN)
    return is_played_out and not (row.level or row.helped or row.hand.stacked)


def skill_of(row: Participant, reviewer: Reviewer = review_hand) -> float | None:
    """Return `row.skill`, computing and storing it if need be. None if the hand does not count."""
    if row.reviewed or not row.hand.ending:
        return row.skill
    try:
        if counts(row):
            dealt = Deal.of(row.hand)
            review = reviewer(dealt.state, moves_of(row.hand), dealt.player_at(row.position))
            row.skill, (row.worst_loss, row.worst_move) = review.given_up, _worst_mistake(review)
    except (BrokenExecutor, DatabaseFault):
        raise  # no fault of the hand's, so it is tried again
    except Exception:
        _store(row)  # or an unreadable hand would block the queue for ever
        raise
    _store(row)
    return row.skill


def _store(row: Participant) -> None:
    row.reviewed = True
    # This avoids `save`, which fails if the table has been deleted meanwhile.
    Participant.objects.filter(pk=row.pk).update(
        reviewed=True, skill=row.skill, worst_loss=row.worst_loss, worst_move=row.worst_move
    )


def _worst_mistake(review: HandReview) -> tuple[float, int]:
    """The cost of the worst mistake, and how many moves came before it."""
    moves = enumerate(review.steps[1:])
    losses = ((-step.choice, number) for number, step in moves if step.grade is Grade.MISTAKE)
    return max(losses, default=(0.0, 0))


def _unreviewed() -> QuerySet[Participant]:
    return Participant.objects.filter(reviewed=False, level="").exclude(hand__ending="")


def review_next(reviewer: Reviewer = review_hand, among: int = 1) -> bool:
    """Review one of the newest unreviewed participants of finished hands, if there is any."""
    if newest := list(_unreviewed().select_related("hand").order_by("-pk")[:among]):
        skill_of(random.choice(newest), reviewer)
    return bool(newest)


async def keep_reviewing() -> None:
    """Review finished hands in a helper process, which lasts while there are any.

    A review holds an interpreter for as long as many moves do, so here it would delay play.
    """
    await asyncio.sleep(IDLE_SECONDS)
    if not await query(_unreviewed().exists):
        return
    load = Load()
    with helper_process() as helper:

        def reviewer(state: State, moves: Sequence[Move], player: int) -> HandReview:
            return helper.submit(review_hand, state, moves, player).result()

        async with ThreadSensitiveContext():  # so that waiting for it holds up no socket
            worked_at = time.monotonic()
            while time.monotonic() - worked_at < HELPER_KEPT_SECONDS:
                if await database_sync_to_async(review_next)(reviewer, CHOSEN_AMONG):
                    worked_at = time.monotonic()
                    await asyncio.sleep(1 if load.share() > FLAT_OUT else 0)
                else:
                    await asyncio.sleep(2)
