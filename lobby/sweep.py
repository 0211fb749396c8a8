"""What happens when time runs out, whether or not anyone has a page open.

A deadline is a stored time plus a duration. Every process looks for those that have passed, and a
service checks again under its lock, so each is acted on once.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from django.db import Error as DatabaseFault
from django.utils import timezone

from games import limits
from games.computer import turn as computer
from games.days import today
from games.guests.identity import COOKIE_AGE, SEEN_WITHIN
from games.guests.models import ForgottenBrowser, Guest, SignInLink
from games.records import merging
from games.refusals import LostRace
from games.rooms import lines
from games.runtime import background, database
from games.tables import calls, closing, lifecycle, presence
from games.tables.models import TableRow
from games.tables.table import Table
from lobby.invitations.models import Invitation, WrongGuess

from .invitations import invitations
from .strangers import searches
from .strangers.models import SearchCount
from .tournaments import opening as tournaments
from .tournaments import rounds
from .tournaments.models import RUNNING, Tournament, TournamentStage

logger = logging.getLogger(__name__)

BATCH = 200  # of each chore in a round, so that a backlog never holds the database for long

UNPLAYED_KEPT = timedelta(days=7)
GUEST_IDLE = COOKIE_AGE + SEEN_WITHIN  # by then the cookie has expired in all of their browsers


def act_on_deadlines() -> None:
    """The deadlines that someone is waiting for: calls, clocks and rounds."""
    if database.was_away:
        give_back_lost_time()
    with _apart():
        calls.settle_calls()
    going = Tournament.objects.filter(stage__in=[*RUNNING, TournamentStage.JUDGING])
    for tournament in going:
        with _apart():
            rounds.keep_time(tournament)
    with _apart():
        for table in computer.stalled_tables() if going else ():
            background.soon(partial(_play_unattended, table))


async def _play_unattended(table: Table) -> None:
    computer.play_on(table)


@contextmanager
def _apart() -> Iterator[None]:
    """A fault in one table or tournament must not stop the clocks of the others."""
    try:
        yield
    except DatabaseFault:
        raise
    except (LostRace, TableRow.DoesNotExist):  # it was cleared away after the list was read
        pass
    except Exception:
        logger.exception("Background work failed")


def give_back_lost_time() -> None:
    """Nobody could move while the server or its database was away, so that time does not count."""
    presence.restart()
    lifecycle.restart_calls()
    rounds.resume_all()
    database.was_away = False


def do_chores() -> None:
    """The deadlines of hours and days."""
    closing.close_idle_tables(BATCH)
    clear_away()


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
    SearchCount.objects.filter(day__lte=today() - timedelta(searches.DAYS_KEPT)).delete()
