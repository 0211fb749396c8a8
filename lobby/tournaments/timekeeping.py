"""Acting on every running tournament's deadlines."""

import logging
from contextlib import suppress
from datetime import timedelta

from channels.db import database_sync_to_async
from django.db import Error as DatabaseFault
from django.db import transaction

from games.models import Table
from games.refusals import LostRace
from games.runtime import timer
from games.runtime.database import query
from games.tables import arranged

from . import clock, rounds
from .models import RUNNING, Stage, Tournament
from .service import lock, tables_in_play

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
TICK = timedelta(seconds=1)  # the clock is written no oftener than this for a table's sake


async def keep_tournaments_going() -> None:
    await timer.sleep(POLL_SECONDS)
    going = Tournament.objects.filter(stage__in=[*RUNNING, Stage.JUDGING])
    with suppress(DatabaseFault):
        for tournament in await query(list, going):
            try:  # not on the sockets' thread, since pairing a round takes a while
                await database_sync_to_async(keep_time, thread_sensitive=False)(tournament)
            except DatabaseFault:
                raise
            except (LostRace, Table.DoesNotExist):  # it was cleared away after the list was read
                pass
            except Exception:  # the other tournaments must go on
                logger.exception("A tournament could not go on")


def keep_time(tournament: Tournament) -> None:
    if tournament.stage == Stage.PLAYING:
        tables = tables_in_play(tournament)
        if arranged.was_heard_from(tables, since=tournament.heard_at + TICK):
            with transaction.atomic():
                clock.hear(tournament := lock(tournament.pk))
        arranged.keep_time(tables, now=tournament.heard_at)
    rounds.advance(tournament)


def resume_all() -> None:
    """Call this as the server starts: even a quick restart has cut every page off."""
    running = Tournament.objects.filter(stage__in=RUNNING)
    for tournament_id in running.values_list("pk", flat=True):
        with transaction.atomic():
            clock.resume(lock(tournament_id))
