"""Clearing up, which every server process does by itself. Each chore is safe to repeat."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from channels.db import database_sync_to_async
from django.utils import timezone

from games import limits
from games.guests.identity import COOKIE_AGE, SEEN_WITHIN
from games.guests.models import ForgottenBrowser, Guest, SignInLink
from games.records import merging
from games.rooms import lines
from games.runtime import timer
from games.tables import closing
from lobby.invitations.models import Invitation, WrongGuess

from .invitations import invitations
from .tournaments import opening as tournaments

ROUND_SECONDS = 60
BATCH = 200  # of each chore in a round, so that a backlog never holds the database for long

UNPLAYED_KEPT = timedelta(days=7)
GUEST_IDLE = COOKIE_AGE + SEEN_WITHIN  # by then the cookie has expired in all of their browsers

_thread = ThreadPoolExecutor(1)


async def keep_doing_chores() -> None:
    await timer.sleep(ROUND_SECONDS)
    # Not on the sockets' thread, nor on a new one, which would open SQLite again each round.
    await database_sync_to_async(do_chores, thread_sensitive=False, executor=_thread)()


def do_chores() -> None:
    close_stale_tables()
    clear_away()


def close_stale_tables() -> None:
    closing.close_idle_tables(BATCH)


def clear_away() -> None:
    """Remove what nobody can reach any more, and what the pages say is brief: talk and codes."""
    now = timezone.now()
    closing.remove_unplayed(before=now - UNPLAYED_KEPT, most=BATCH)
    tournaments.clear_away(BATCH)
    may_come_back = SignInLink.objects.values("guest")  # a private link needs no cookie
    unreachable = Guest.objects.filter(seen_at__lt=now - GUEST_IDLE).exclude(pk__in=may_come_back)
    for guest in unreachable[:BATCH]:
        merging.forget(guest=guest)
    lines.remove_old(BATCH)
    rested = Invitation.objects.filter(expires_at__lt=now - invitations.REST)
    rested.filter(table=None, former_table=None, tournament=None).delete()
    rested.exclude(code=None).update(code=None)  # its link goes on working
    ForgottenBrowser.objects.filter(made_at__lt=now - GUEST_IDLE).delete()
    WrongGuess.objects.filter(made_at__lt=now - limits.WRONG_CODES_COUNT_FOR).delete()
