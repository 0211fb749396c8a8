"""Clearing up, which every server process does by itself. Each chore is safe to repeat."""

import asyncio
from datetime import timedelta

from asgiref.sync import ThreadSensitiveContext
from channels.db import database_sync_to_async
from django.db.models import Q
from django.utils import timezone

from games.models import AMONG_STRANGERS, Guest, Kind, Status, Table
from games.tables import closing
from games.tables.reading import load

from .links import invitations
from .models import IdempotencyKey, Invitation, SeatLink, WrongGuess
from .seats import idempotency

ROUND_SECONDS = 60
BATCH = 200  # of each chore in a round, so that a backlog never holds the database for long

STRANGERS_IDLE = timedelta(hours=1)
FRIENDS_IDLE = timedelta(days=30)
UNDEALT_IDLE = timedelta(days=8)  # a private table, opened one Sunday for the next
UNPLAYED_KEPT = timedelta(days=7)
GUEST_IDLE = timedelta(days=400)  # as long as the cookie lasts


async def keep_doing_chores() -> None:
    await asyncio.sleep(ROUND_SECONDS)
    async with ThreadSensitiveContext():  # not the sockets' thread
        await database_sync_to_async(do_chores)()


def do_chores() -> None:
    close_stale_tables()
    clear_away()


def close_stale_tables() -> None:
    now = timezone.now()
    waiting, begun = Q(status=Status.WAITING), Q(status__in=[Status.PLAYING, Status.OVER])
    for which, idle in (
        (waiting & ~Q(kind=Kind.PRIVATE), invitations.LIFETIME),
        (waiting & Q(hands=None), UNDEALT_IDLE),
        (begun & Q(kind__in=AMONG_STRANGERS), STRANGERS_IDLE),
        (waiting | begun, FRIENDS_IDLE),
    ):
        stale = Table.objects.filter(which, active_at__lt=now - idle)
        for table_id in stale.values_list("pk", flat=True)[:BATCH]:
            closing.close_if_idle(table=load(pk=table_id), since=now - idle)


def clear_away() -> None:
    """Remove what nobody will come back for. Finished hands stay for good."""
    now = timezone.now()
    closing.remove_unplayed(before=now - UNPLAYED_KEPT, most=BATCH)
    idle = Guest.objects.filter(seen_at__lt=now - GUEST_IDLE).values_list("pk", flat=True)
    Guest.objects.filter(pk__in=list(idle[:BATCH])).delete()
    rested = Invitation.objects.filter(expires_at__lt=now - invitations.REST)
    in_use = Q(table__kind=Kind.PRIVATE) & ~Q(table__status__in=[Status.CLOSED, Status.CANCELLED])
    rested.filter(in_use).exclude(code=None).update(code=None)  # its link goes on working
    rested.exclude(in_use).delete()
    SeatLink.objects.filter(expires_at__lt=now).delete()
    IdempotencyKey.objects.filter(made_at__lt=now - idempotency.REMEMBERED).delete()
    WrongGuess.objects.filter(made_at__lt=now - invitations.GUESS_WINDOW).delete()
