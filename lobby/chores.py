"""Clearing up, which every server process does by itself. Each chore is safe to repeat."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from channels.db import database_sync_to_async
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.locks import lock_tables
from games.models import CLOSED_FOR_GOOD, ForgottenBrowser, Guest, Line, Note, Table
from games.policies import AMONG_FRIENDS
from games.rooms import lines
from games.tables import closing, deadlines, forgetting

from .links import invitations
from .models import IdempotencyKey, Invitation, SeatLink, WrongGuess
from .seats import idempotency
from .tournaments import opening as tournaments

ROUND_SECONDS = 60
BATCH = 200  # of each chore in a round, so that a backlog never holds the database for long

UNPLAYED_KEPT = timedelta(days=7)
NOTES_KEPT = timedelta(days=30)
GUEST_IDLE = timedelta(days=400)  # as long as the cookie lasts

_thread = ThreadPoolExecutor(1)


async def keep_doing_chores() -> None:
    await asyncio.sleep(ROUND_SECONDS)
    # Not on the sockets' thread, nor on a new one, which would open SQLite again each round.
    await database_sync_to_async(do_chores, thread_sensitive=False, executor=_thread)()


def do_chores() -> None:
    close_stale_tables()
    clear_away()


def close_stale_tables() -> None:
    deadlines.close_idle_tables(BATCH)


def clear_away() -> None:
    """Remove what nobody will come back for. Finished hands stay for good."""
    now = timezone.now()
    closing.remove_unplayed(before=now - UNPLAYED_KEPT, most=BATCH)
    tournaments.clear_away(BATCH)
    for guest in Guest.objects.filter(seen_at__lt=now - GUEST_IDLE)[:BATCH]:
        forgetting.forget(guest=guest)
    _delete_at_tables(Note.objects.filter(made_at__lt=now - NOTES_KEPT))
    _delete_at_tables(Line.objects.filter(said_at__lt=now - lines.KEPT_FOR))
    rested = Invitation.objects.filter(expires_at__lt=now - invitations.REST)
    in_use = Q(table__kind__in=AMONG_FRIENDS) & ~Q(table__status__in=CLOSED_FOR_GOOD)
    rested.filter(in_use).exclude(code=None).update(code=None)  # its link goes on working
    rested.exclude(in_use).delete()
    ForgottenBrowser.objects.filter(made_at__lt=now - GUEST_IDLE).delete()
    SeatLink.objects.filter(expires_at__lt=now).delete()
    IdempotencyKey.objects.filter(made_at__lt=now - idempotency.REMEMBERED).delete()
    WrongGuess.objects.filter(made_at__lt=now - invitations.GUESS_WINDOW).delete()


@transaction.atomic
def _delete_at_tables(rows: QuerySet[Note] | QuerySet[Line]) -> None:
    """Delete rows that their tables' locks cover."""
    batch = list(rows.values_list("table", flat=True).distinct()[:BATCH])
    rows.filter(table__in=lock_tables(Table.objects.filter(pk__in=batch))).delete()
