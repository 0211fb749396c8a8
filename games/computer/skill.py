"""Each person's skill in each finished hand: the expected score that they gave up."""

import asyncio

from asgiref.sync import ThreadSensitiveContext
from channels.db import database_sync_to_async

from games.bots import Grade
from games.bots.skill import HandReview, review_hand
from games.models import Ending, Participant
from games.runtime import background
from games.tables.deal import Deal
from games.tables.reading import moves_of

IDLE_SECONDS = 20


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
        if counts(row):
            dealt = Deal.of(row.hand)
            player = dealt.player_at(row.position)
            review = review_hand(dealt.state, moves_of(row.hand), player)
            row.skill, (row.worst_loss, row.worst_move) = review.given_up, _worst_mistake(review)
    finally:
        # Mark it even after a failure, or an unreadable hand would block the queue for ever.
        row.reviewed = True
        # This avoids `save`, which fails if the table has been deleted meanwhile.
        Participant.objects.filter(pk=row.pk).update(
            reviewed=True, skill=row.skill, worst_loss=row.worst_loss, worst_move=row.worst_move
        )
    return row.skill


def _worst_mistake(review: HandReview) -> tuple[float, int]:
    """The cost of the worst mistake, and how many moves came before it."""
    moves = enumerate(review.steps[1:])
    losses = ((-step.choice, number) for number, step in moves if step.grade is Grade.MISTAKE)
    return max(losses, default=(0.0, 0))


def review_next() -> bool:
    """Review the newest unreviewed participant of a finished hand. Return whether there was one."""
    waiting = Participant.objects.filter(reviewed=False, level="").exclude(hand__ending="")
    if row := waiting.select_related("hand").order_by("pk").last():
        skill_of(row)
    return row is not None


async def keep_reviewing() -> None:
    """Review finished hands one at a time, each after a second in which the process was quiet.

    A review holds the interpreter for as long as many moves do, so it would delay play.
    """
    await asyncio.sleep(IDLE_SECONDS)
    await background.lull()
    async with ThreadSensitiveContext():  # so that reviews stay off the sockets' database thread
        while await database_sync_to_async(review_next)():
            await background.lull()
