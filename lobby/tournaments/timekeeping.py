"""Acting on every running tournament's deadlines, and stopping its clocks during an outage.

Whichever process keeps a tournament's time notes that it has. A gap in those notes means that no
server could reach the database, and so that nobody could play.
"""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta

from channels.db import database_sync_to_async
from django.db import Error as DatabaseFault
from django.db import transaction
from django.utils import timezone

from games.models import Table
from games.refusals import LostRace
from games.runtime.database import query
from games.tables import arranged
from games.tables.clock import GRACE

from . import rounds
from .models import RUNNING, Stage, Tournament
from .service import lock, tables_in_play

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
TICK = timedelta(seconds=2)
OUTAGE = timedelta(seconds=5)


async def keep_tournaments_going() -> None:
    await asyncio.sleep(POLL_SECONDS)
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
    if tournament.stage in RUNNING and timezone.now() - tournament.ticked_at >= TICK:
        tournament = _tick(tournament.pk)
    if tournament.stage == Stage.PLAYING:
        arranged.keep_time(tables_in_play(tournament))
    rounds.advance(tournament)


def resume_all() -> None:
    """Call this as the server starts: even a quick restart has cut every page off."""
    for tournament in Tournament.objects.filter(stage__in=RUNNING):
        _tick(tournament.pk, after_outage=True)


@transaction.atomic
def _tick(tournament_id: int, *, after_outage: bool = False) -> Tournament:
    tournament, now = lock(tournament_id), timezone.now()
    if after_outage or now - tournament.ticked_at > OUTAGE:
        if tournament.due_at:
            tournament.due_at = max(tournament.due_at + (now - tournament.ticked_at), now + GRACE)
        arranged.restart_clocks(tables_in_play(tournament))
        tournament.revision += 1
    tournament.ticked_at = now
    tournament.save(update_fields=["due_at", "ticked_at", "revision"])
    return tournament
